#include <gmock/gmock.h>

#include "schemas/wire/versions.hpp"
#include "sim/zones/practice.hpp"
#include "tests/support/results.hpp"
#include "tests/support/seed.hpp"
#include "tests/support/simulated_race.hpp"

namespace qek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The latest of each packet that a client has had since this was last called.
struct RaceNews {
  std::optional<wire::Board> board;
  std::optional<wire::RunData> run;
  std::optional<wire::RunResult> verdict;
  std::optional<wire::Watched> watched;

  explicit RaceNews(SimulatedClient& racer) {
    for (const wire::RacingToClient& news : racer.client.take_race_news()) {
      std::visit(Overloaded{[&](const wire::Board& each) { board = each; },
                            [&](const wire::RunData& each) { run = each; },
                            [&](const wire::RunResult& each) { verdict = each; },
                            [&](const wire::Watched& each) { watched = each; }},
                 news);
    }
  }

  std::vector<std::string> places() const {
    std::vector<std::string> lines;
    for (const wire::BoardEntry& entry : board.value().entries) {
      lines.push_back(concat(entry.rank, ' ', entry.name, entry.is_own ? " (own)" : ""));
    }
    return lines;
  }
};

class Racing : public testing::Test, public SimulatedRace {};

class SideRoom final : public host::RoomServices {
  host::RoomFacts facts() override { return {.name = "side"}; }
  Answer set_listed(bool /*is_listed*/) override { return {}; }
  Answer publish(std::string /*name*/, Map /*map*/) override { return {}; }
  Answer list_rooms(bool /*with_unlisted*/) override { return {}; }
  Answer delete_room(std::string /*name*/) override { return {}; }
};

TEST_F(Racing, ARecordShowsInEveryRoomThatIsOnTheCourse) {
  SideRoom room;
  SimulatedMatch side(value_of(run_map_script(kLane)),
                      {.bots = 0, .room = &room, .records = &book});
  SimulatedClient& bob = side.join("bob");
  side.run(0.5);
  EXPECT_THAT(RaceNews(bob).places(), IsEmpty());

  run(join("ann"));
  side.run(0.5);
  EXPECT_THAT(RaceNews(bob).places(), ElementsAre("1 ann"));

  side.ask(bob, "rule move_speed 300");
  side.run(1);
  EXPECT_THAT(RaceNews(bob).places(), IsEmpty());
  EXPECT_EQ(value_of(book.standings(match.host.state().map_name).get()).ranked.size(), 1U);
}

TEST_F(Racing, AFinishIsRankedAndEveryoneGetsTheBoard) {
  SimulatedClient& ann = join("ann", {.round_trip_ms = 200, .jitter_ms = 50});
  SimulatedClient& bob = join("bob");
  run(ann, 1);
  const wire::RunResult verdict = RaceNews(ann).verdict.value();
  EXPECT_EQ(verdict.rank, 1);
  EXPECT_EQ(verdict.milliseconds, ann.client.self().run.clock(ann.client.self().now()));
  EXPECT_TRUE(bob.was_told("set the record"));

  run(bob);
  EXPECT_THAT(RaceNews(ann).places(), ElementsAre("1 bob", "2 ann (own)"));
  run(ann, 2);
  const RaceNews slower(ann);
  EXPECT_EQ(slower.verdict.value().rank, 0);
  EXPECT_THAT(slower.verdict->refusal, IsEmpty());

  SimulatedClient& late = join("late");
  match.run(0.2);
  const wire::BoardEntry best = RaceNews(late).board.value().entries.at(0);
  late.client.send(wire::FetchRun{best.id});
  match.run(0.2);
  const auto fetched = replay::decode_run(RaceNews(late).run.value().run).value();
  Collider collider;
  EXPECT_EQ(time_run(late.client.map(), fetched, collider).value().milliseconds, best.milliseconds);
}

TEST_F(Racing, ARecordBearsTheNameThatItsPlayerChose) {
  SimulatedClient& first_tab = join("ann");
  run(first_tab, 1);
  match.ask(first_tab, "name Bo");
  match.run(0.2);
  EXPECT_THAT(RaceNews(first_tab).places(), ElementsAre("1 Bo (own)"));

  SimulatedClient& second_tab = match.join("Bo", {.token = "ann"});
  second_tab.held.aim = first_tab.held.aim;
  run(second_tab);
  EXPECT_EQ(match.player(second_tab).name, "Bo (2)");
  EXPECT_THAT(RaceNews(second_tab).places(), ElementsAre("1 Bo (own)"));

  SimulatedClient& stranger = match.join("Bo", {.token = "another"});
  stranger.held.aim = first_tab.held.aim;
  run(stranger, 1);
  EXPECT_THAT(RaceNews(stranger).places(), ElementsAre("1 Bo", "2 Bo (3) (own)"));
}

TEST_F(Racing, ARunCountsFromASpawnWithNoRestart) {
  SimulatedClient& ann = join("ann");
  finish(ann);
  EXPECT_EQ(RaceNews(ann).verdict.value().rank, 1);
}

TEST_F(Racing, ARecordThatCannotBeStoredIsNotAnnounced) {
  records.on_change = [](const records::Changes&) -> Result<> { return fail("the disk is full"); };
  SimulatedClient& ann = join("ann");
  SimulatedClient& bob = join("bob");
  run(ann);
  const RaceNews news(ann);
  EXPECT_THAT(news.verdict.value().refusal, HasSubstr("the disk is full"));
  EXPECT_THAT(news.places(), IsEmpty());
  EXPECT_FALSE(bob.was_told("record"));
}

// The run takes 10 s by its own clock, and so may take 11 s by the server's.
TEST_F(Racing, SlowMotionIsNotRankedPastFivePercentAndHalfASecond) {
  for (const auto& [lost_seconds, is_ranked] : {std::pair{0.8, true}, {1.3, false}}) {
    SimulatedClient& racer = join(concat("lost", lost_seconds));
    start(racer);
    racer.held.buttons = 0;
    const Player& self = racer.client.self();
    const uint32_t begun = self.commands;
    const double begun_at = match.now();
    // The client hurries when the host's queue runs dry, so its pace is held from outside.
    racer.on_frame = [&, lost = lost_seconds](SimulatedClient& slow) {
      const double own = static_cast<double>(self.commands - begun) / kTicksPerSecond;
      slow.conditions.clock_rate = match.now() - begun_at - own < lost ? 0.5 : 1;
    };
    match.run(7.9 + lost_seconds);
    finish(racer);
    racer.on_frame = {};
    const wire::RunResult verdict = RaceNews(racer).verdict.value();
    EXPECT_NEAR(verdict.milliseconds, 10'000, 500);
    EXPECT_EQ(verdict.rank > 0, is_ranked) << verdict.refusal;
    EXPECT_EQ(verdict.refusal.find("by the server's clock") == std::string::npos, is_ranked);
  }
}

TEST_F(Racing, PracticeAndAClientWithNoTokenAreToldWhyTheyAreNotRanked) {
  SimulatedClient& ann = join("ann");
  start(ann);
  ann.client.restore(savepoint_at_checkpoint(ann.client.map(), 1).value());
  finish(ann);
  EXPECT_THAT(RaceNews(ann).verdict.value().refusal, HasSubstr("practice"));
  EXPECT_EQ(ann.client.stats().corrections(), 0U);

  SimulatedClient& nobody = match.join("nobody");
  run(nobody);
  EXPECT_THAT(RaceNews(nobody).verdict.value().refusal, HasSubstr("no identity token"));
  EXPECT_THAT(records.list("test").value(), IsEmpty());
}

TEST_F(Racing, AnEditSetsARecordAsideAndItsUndoBringsItBack) {
  SimulatedClient& ann = join("ann");
  run(ann);
  EXPECT_THAT(RaceNews(ann).places(), ElementsAre("1 ann (own)"));
  ann.client.edit(AddZone{{ZoneKind::reset, {{400, 16, 32}, {420, 60, 224}}}});
  match.run(1);
  EXPECT_THAT(RaceNews(ann).places(), ElementsAre("0 ann (own)"));
  ann.client.edit(Undo{});
  match.run(1);
  EXPECT_THAT(RaceNews(ann).places(), ElementsAre("1 ann (own)"));
}

TEST_F(Racing, AnotherMapHasItsOwnBoard) {
  SimulatedClient& ann = join("ann");
  run(ann);
  match.ask(ann, "load duel");
  match.run(0.5);
  EXPECT_THAT(RaceNews(ann).places(), IsEmpty());
  match.ask(ann, "load test");
  match.run(0.5);
  EXPECT_THAT(RaceNews(ann).places(), ElementsAre("1 ann (own)"));
}

TEST_F(Racing, AClientOfTheFirstProtocolIsRankedAndToldInWords) {
  struct : host::Link {
    std::string heard;
    void send(SharedBytes packet) override {
      const wire::ToClient decoded = wire::decode_to_client(*packet).value();
      if (const auto* notice = std::get_if<wire::Notice>(&decoded)) heard += notice->text;
    }
    void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {}
    size_t queued_bytes() const override { return 0; }
  } old;
  match.host.connect(old, "192.0.2.9");
  match.host.receive(old,
                     wire::encode(wire::Extend{.sim_version = 1, .token = "t", .name = "old"}));
  match.host.receive(old, wire::encode(wire::Play{}));
  for (uint32_t sequence = 1; sequence < 4 * kTicksPerSecond; ++sequence) {
    match.host.receive(old,
                       wire::encode(wire::Commands{sequence, {{{kAlongX}, button::kForward}}}));
    match.run(kTickSeconds);
  }
  EXPECT_THAT(old.heard, HasSubstr("is your best, and is ranked 1"));
}

TEST_F(Racing, AWatcherGetsTheKeysAndTheClock) {
  SimulatedClient& ann = join("ann");
  SimulatedClient& fan = match.connect("fan");
  match.run(0.3);
  fan.client.send(wire::Watch{ann.client.id()});
  start(ann);
  match.run(1.2);
  const wire::Watched watched = RaceNews(fan).watched.value();
  EXPECT_EQ(watched.buttons, button::kForward);
  EXPECT_EQ(watched.checkpoints, 1);
  EXPECT_NEAR(watched.milliseconds, 1200, 150);

  fan.client.send(wire::Watch{});
  match.run(0.1);
  fan.client.take_race_news();
  match.run(0.3);
  EXPECT_FALSE(RaceNews(fan).watched);
}

TEST_F(Racing, FetchingRunsAndRestoringAreBudgeted) {
  SimulatedClient& ann = join("ann");
  run(ann);
  const wire::RecordId id = RaceNews(ann).board.value().entries.at(0).id;
  int fetched = 0;
  ann.on_frame = [&](SimulatedClient& self) {
    const RaceNews news(self);
    if (news.run && news.run->refusal.empty()) ++fetched;
    self.client.send(wire::FetchRun{id});
    self.client.restore(savepoint_of(self.client.self()));
  };
  match.run(5);
  EXPECT_THAT(fetched, testing::AllOf(testing::Gt(30), testing::Lt(80)));
  EXPECT_TRUE(ann.was_told("too many savepoints"));
}

TEST_F(Racing, SavepointsThatArriveTogetherEachRunAtTheirOwnCommand) {
  SimulatedClient& ann = join("ann");
  const Savepoint at_spawn = savepoint_of(ann.client.self());
  ann.stalled_until = match.now() + 0.2;
  ann.client.restore(savepoint_at_checkpoint(ann.client.map(), 1).value());
  match.run(0.15);
  ann.client.restore(at_spawn);
  match.run(1);
  EXPECT_EQ(ann.client.stats().corrections(), 0U);
}

TEST_F(Racing, NoCorrectionIsUnexplainedHoweverPracticeMeetsStalls) {
  SimulatedClient& ann = join("ann", {.round_trip_ms = 80, .jitter_ms = 30});
  Random random{seed_or(1)};
  Savepoint saved = savepoint_of(ann.client.self());
  ann.on_frame = [&](SimulatedClient& self) {
    if (random.below(10) == 0) {
      self.held = {
          {static_cast<uint16_t>(random.next()), -9000},
          static_cast<uint16_t>(random.below(64) | (random.below(4) == 0 ? button::kRestart : 0))};
    }
    if (random.below(40) == 0) saved = savepoint_of(self.client.self());
    if (random.below(6) == 0) self.client.restore(saved);  // at times too often to be allowed
    if (random.below(60) == 0) self.stalled_until = match.now() + random.between(0, 0.8F);
    if (random.below(90) == 0) self.hidden_until = match.now() + random.between(0, 0.8F);
  };
  match.run(120);
  EXPECT_GT(ann.client.stats().corrections(wire::Cause::stall), 10U);
  EXPECT_EQ(ann.client.stats().corrections(wire::Cause::unexplained), 0U);
}

TEST(RacingInAFight, AGuestMayNotRestore) {
  SimulatedMatch match({}, {.bots = 0}, {.password = "secret"});
  SimulatedClient& guest = match.join("guest");
  const Vec3 before = match.player(guest).body.position;
  guest.client.send(wire::Practise{0, {.body = {{500, 400, 500}}}});
  match.run(0.2);
  EXPECT_TRUE(guest.was_told("pvp 0"));
  EXPECT_EQ(horizontal(match.player(guest).body.position), horizontal(before));
}

TEST_F(Racing, UploadingARevisedMapLeavesTheMapperWhereTheyStand) {
  SimulatedClient& ann = join("ann");
  run(ann);
  const Vec3 before = match.player(ann).body.position;
  const std::string revised = concat(kLane, "build 400 16 400  420 60 420");
  ann.client.upload_map("test", {revised.begin(), revised.end()});
  ASSERT_TRUE(match.run_until([&] { return ann.client.map() == run_map_script(revised).value(); }));
  match.run(0.5);
  EXPECT_LT(glm::distance(match.player(ann).body.position, before), 1);
}

}  // namespace
}  // namespace qek::test
