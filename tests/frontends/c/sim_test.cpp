#include <thread>

#include "api.hpp"
#include "sim/random.hpp"
#include "tests/support/seed.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

// Commands, edits, scripts, joins and leaves, drawn from the seed.
void play_at_random(const CSim& match, uint64_t seed, int ticks) {
  Random random{seed};
  for (int tick = 0; tick < ticks; ++tick) {
    std::vector<qek_command> commands;
    for (const qek_player& player : list_of(qek_view_players, match.view)) {
      if (random.below(300) == 0) {
        must(qek_sim_leave(match.sim, player.id));
      } else if (!player.is_bot) {
        commands.push_back(
            {player.id, random.between(-4, 4), random.between(-2, 2), random.below(64)});
      }
    }
    const auto at = static_cast<int32_t>(random.below(500));
    const qek_edit edit{random.below(3), {at, 16, at}, {at + 40, 60, at + 90}};
    switch (random.below(100)) {
      case 0: match.join(); break;
      case 1: match.add_bot(); break;
      case 2: must(qek_sim_edit(match.sim, &edit, sizeof edit)); break;
      case 3:
        must(qek_sim_run_script(match.sim, "rule gravity 450\nramp 64 16 64 128 48 96 +x 1"));
        break;
      default: break;
    }
    match.step(1, commands);
  }
}

CSim brawl(const qek_map* map) {
  CSim match(map);
  match.join();
  for (int bot = 0; bot < 3; ++bot) match.add_bot();
  match.step(90);
  return match;
}

TEST(CSim, ARestoredMatchGoesOnExactlyAsItDidBotsAndAll) {
  const auto map = loaded_map("duel");
  const CSim match = brawl(map.get());
  match.join("mid-tick");
  const auto saved = match.snapshot();
  const uint64_t saved_hash = hash_of(match.view);
  play_at_random(match, seed_or(1), 400);
  const Bytes first_time = match.recording();

  const CSim stranger("lesson");
  for (const CSim* again : {&match, &match, &stranger}) {
    play_at_random(*again, seed_or(1) + 1, 50);
    must(qek_sim_restore(again->sim, saved.get()));
    EXPECT_EQ(hash_of(again->view), saved_hash);
    play_at_random(*again, seed_or(1), 400);
    EXPECT_EQ(again->recording(), first_time);
  }
}

TEST(CSim, BotsDoTheSameWhateverTheirSimHasSeenBefore) {
  const CSim used("spire");
  used.add_bot();
  used.add_bot();
  used.step(1);
  const auto start = used.snapshot();
  const CSim fresh("spire");
  used.step(600);
  for (const CSim* match : {&used, &fresh}) {
    must(qek_sim_restore(match->sim, start.get()));
    match->step(600);
  }
  EXPECT_EQ(hash_of(used.view), hash_of(fresh.view));
}

TEST(CSim, TakingSnapshotsChangesNothing) {
  const auto map = loaded_map("duel");
  const CSim plain = brawl(map.get());
  const CSim saving = brawl(map.get());
  plain.step(200);
  for (int step = 0; step < 20; ++step) {
    must(qek_sim_restore(saving.sim, saving.snapshot().get()));
    must(qek_sim_restore(saving.sim, saving.snapshot().get()));
    saving.step(10);
  }
  EXPECT_EQ(hash_of(saving.view), hash_of(plain.view));
}

TEST(CSim, RestoringToBeforeABotJoinedForgetsIt) {
  const CSim match("duel");
  const auto empty = match.snapshot();
  match.add_bot();
  match.step(5);
  must(qek_sim_restore(match.sim, empty.get()));
  const uint32_t id = match.join();
  match.step(5);
  EXPECT_EQ(player_of(match.view, id).buttons, 0);
}

TEST(CSim, ItsRecordingVerifiesAndEndsWhereItDoes) {
  const auto map = loaded_map("default");
  const CSim match = brawl(map.get());
  play_at_random(match, seed_or(1), 700);
  const qek_verdict verdict = verdict_on(match.recording());
  EXPECT_EQ(verdict.first_bad_tick, 0);
  EXPECT_EQ(verdict.ticks, 790);
  EXPECT_EQ(verdict.final_hash, hash_of(match.view));
}

TEST(CSim, ThreadsShareAMapAndASnapshot) {
  const auto map = loaded_map("duel");
  const auto saved = brawl(map.get()).snapshot();
  std::array<uint64_t, 4> hashes{};
  const auto play = [&](uint64_t& hash) {
    const CSim match(map.get());
    must(qek_sim_restore(match.sim, saved.get()));
    play_at_random(match, 7, 300);
    hash = hash_of(match.view);
  };
  play(hashes[0]);
  std::vector<std::thread> threads;
  for (size_t i = 1; i < hashes.size(); ++i) threads.emplace_back(play, std::ref(hashes[i]));
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(hashes, testing::Each(hashes[0]));
}

TEST(CSim, ALongHistoryIsFreedWithoutRunningOutOfStack) {
  std::optional<CSim> match(std::in_place, "default");
  match->step(10);
  const auto early = match->snapshot();
  match->step(300'000);
  match.reset();

  const CSim later("default");
  must(qek_sim_restore(later.sim, early.get()));
  EXPECT_EQ(verdict_on(later.recording()).ticks, 10);
}

TEST(CSim, AScriptWithABadLineChangesNothing) {
  const CSim match("duel");
  const uint64_t hash = hash_of(match.view);
  qek_error* error = qek_sim_run_script(match.sim, "rule gravity 1\nbulid 0 0 0 8 8 8 1");
  EXPECT_EQ(qek_error_kind(error), QEK_ERROR_BAD_DATA);
  EXPECT_THAT(message_of(error), HasSubstr("line 2"));
  EXPECT_EQ(hash_of(match.view), hash);
}

TEST(CSim, AFullMatchRefusesAnotherAndReusesALeaversId) {
  const CSim match("default");
  for (int player = 0; player < QEK_MAX_PLAYERS; ++player) match.join();
  uint32_t id = 0;
  EXPECT_EQ(message_of(qek_sim_join(match.sim, "late", &id)), "a match holds 255 players");
  must(qek_sim_leave(match.sim, 9));
  EXPECT_EQ(match.join(), 9);
  match.step(2);
  EXPECT_EQ(verdict_on(match.recording()).final_hash, hash_of(match.view));
}

}  // namespace
}  // namespace qek::test
