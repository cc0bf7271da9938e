// Calls every function with each of its arguments spoilt in turn.

#include <cmath>
#include <regex>
#include <set>

#include "api.hpp"
#include "frontends/c/api/boundary.hpp"
#include "tests/support/files.hpp"

namespace qek::test {
namespace {

using testing::HasSubstr;

// An argument that any value suits, or whose truth the library cannot know.
template <class T>
struct Trusted {
  T value;
};
template <class T>
Trusted(T) -> Trusted<T>;

template <class T>
constexpr bool kIsHandle =
    std::is_same_v<T, qek_map> || std::is_same_v<T, qek_view> || std::is_same_v<T, qek_sim> ||
    std::is_same_v<T, qek_snapshot> || std::is_same_v<T, qek_replay> ||
    std::is_same_v<T, qek_client> || std::is_same_v<T, qek_batch>;

class CArguments : public testing::Test {
 protected:
  template <class... Parameters, class... Arguments>
  void probe(const char* name, qek_error* (*function)(Parameters...), Arguments... arguments) {
    probed.insert(name);
    const std::tuple<Parameters...> good{value_of(arguments)...};
    const uint64_t hash = hash_of(match.view);
    const auto spoil = [&]<size_t kIndex>(auto is_trusted) {
      if (is_trusted) return;
      for (const auto bad : bad_values(std::get<kIndex>(good))) {
        auto spoilt = good;
        std::get<kIndex>(spoilt) = bad;
        qek_error* error = std::apply(function, spoilt);
        EXPECT_EQ(qek_error_kind(error), QEK_ERROR_BAD_ARGUMENT) << name << ", argument " << kIndex;
        EXPECT_NE(message_of(error), "");
      }
    };
    [&]<size_t... kIndexes>(std::index_sequence<kIndexes...>) {
      (spoil.template operator()<kIndexes>(requires { arguments.value; }), ...);
    }
    (std::index_sequence_for<Parameters...>());
    EXPECT_EQ(hash_of(match.view), hash) << name << " changed the match, and then failed";
    EXPECT_EQ(message_of(std::apply(function, good)), "") << name;
  }

  template <class T>
  static auto value_of(T argument) {
    return argument;
  }
  template <class T>
  static T value_of(Trusted<T> argument) {
    return argument.value;
  }

  template <class T>
  std::vector<T> bad_values(T /*good*/) {
    using Pointee = std::remove_const_t<std::remove_pointer_t<T>>;
    if constexpr (kIsHandle<Pointee>) {
      void* other = std::is_same_v<Pointee, qek_map> ? static_cast<void*>(match.sim) : map.get();
      return {nullptr, static_cast<T>(other)};
    } else if constexpr (std::is_pointer_v<T>) {
      return {nullptr};
    } else if constexpr (std::is_floating_point_v<T>) {
      return {NAN, INFINITY, -INFINITY};
    } else {
      return {static_cast<T>(-1)};
    }
  }

  void probe_maps_and_views();
  void probe_sims_and_replays();
  void probe_clients_and_batches();

  std::shared_ptr<qek_map> map = loaded_map("duel");
  CSim match{map.get()};
  uint32_t id = match.join();
  std::set<std::string> probed;

  qek_vec3 point{100, 100, 100};
  const qek_edit edit{QEK_EDIT_BUILD, {0, 0, 0}, {8, 8, 8}};
  const qek_command command{.player = id};
  const uint8_t* bytes = nullptr;
  size_t count = 0;
  qek_view* view = nullptr;
};

#define PROBE(function, ...) probe(#function, function, __VA_ARGS__)
#define SIZED(object) &(object), sizeof(object)
#define LIST(item) SIZED(item), Trusted{size_t{1}}, &count

void CArguments::probe_maps_and_views() {
  float number = 0;
  PROBE(qek_direction, 1.0F, 1.0F, &point);
  PROBE(qek_aim_along, &point, &number, &number);
  point = {100, 100, 100};

  const ScratchFolder folder;
  qek_map* new_map = nullptr;
  PROBE(qek_map_load, "duel", &new_map);
  qek_map_destroy(new_map);
  PROBE(qek_map_read, "bots 1", size_t{6}, Trusted{"name"}, &new_map);
  qek_map_destroy(new_map);
  PROBE(qek_view_map, match.view, &new_map);
  qek_map_destroy(new_map);
  PROBE(qek_map_save, map.get(), (folder / "a.qekmap").c_str());
  qek_map_info info;
  PROBE(qek_map_get_info, map.get(), SIZED(info));
  PROBE(qek_map_rule, map.get(), "gravity", &number);
  qek_spawn_point spawn;
  PROBE(qek_map_spawns, map.get(), LIST(spawn));
  qek_zone zone;
  PROBE(qek_map_zones, map.get(), LIST(zone));

  qek_match round;
  PROBE(qek_view_match, match.view, SIZED(round));
  uint64_t hash = 0;
  PROBE(qek_view_hash, match.view, &hash);
  qek_player player;
  PROBE(qek_view_player, match.view, id, SIZED(player));
  PROBE(qek_view_players, match.view, LIST(player));
  qek_rocket rocket;
  PROBE(qek_view_rockets, match.view, LIST(rocket));
  qek_event event;
  PROBE(qek_view_events, match.view, LIST(event));
  const qek_ray ray{point, point};
  qek_hit hit;
  PROBE(qek_view_cast_ray, match.view, SIZED(ray), SIZED(hit));
}

void CArguments::probe_sims_and_replays() {
  const qek_sim_options options{};
  qek_sim* new_sim = nullptr;
  PROBE(qek_sim_create, map.get(), Trusted{&options}, sizeof options, &new_sim);
  qek_sim_destroy(new_sim);
  qek_sim* sim = match.sim;
  uint32_t other = 0;
  PROBE(qek_sim_view, sim, &view);
  PROBE(qek_sim_join, sim, "bob", &other);
  PROBE(qek_sim_add_bot, sim, uint32_t{QEK_SKILL_EASY}, &other);
  PROBE(qek_sim_leave, sim, other);
  PROBE(qek_sim_respawn, sim, id);
  PROBE(qek_sim_teleport, sim, id, &point);
  PROBE(qek_sim_edit, sim, SIZED(edit));
  PROBE(qek_sim_run_script, sim, "rule gravity 1");
  PROBE(qek_sim_step, sim, SIZED(command), size_t{1});
  qek_snapshot* snapshot = nullptr;
  PROBE(qek_sim_snapshot, sim, &snapshot);
  PROBE(qek_sim_restore, sim, snapshot);
  qek_snapshot_destroy(snapshot);
  PROBE(qek_sim_recording, sim, &bytes, &count);

  qek_verdict verdict;
  PROBE(qek_verify, bytes, count, SIZED(verdict));
  qek_replay* replay = nullptr;
  PROBE(qek_replay_read, bytes, count, &replay);
  PROBE(qek_replay_view, replay, &view);
  qek_replay_info info;
  PROBE(qek_replay_get_info, replay, SIZED(info));
  bool has_stepped = false;
  PROBE(qek_replay_step, replay, &has_stepped);
  PROBE(qek_replay_seek, replay, uint32_t{0});
  qek_replay_destroy(replay);
}

void CArguments::probe_clients_and_batches() {
  const qek_client_options options{.name = "ann"};
  qek_client* client = nullptr;
  PROBE(qek_client_create, SIZED(options), &client);
  PROBE(qek_client_view, client, &view);
  qek_client_status status;
  PROBE(qek_client_get_status, client, SIZED(status));
  PROBE(qek_client_receive, client, "\1\7", size_t{2});
  PROBE(qek_client_take_packet, client, &bytes, &count);
  PROBE(qek_client_advance, client, 0.1, Trusted{&command}, sizeof command);
  PROBE(qek_client_set_playing, client, Trusted{true});
  PROBE(qek_client_console, client, "say hello");
  qek_notice notice;
  PROBE(qek_client_take_notice, client, SIZED(notice));
  probed.insert("qek_client_edit");  // which needs a host; see client_test.cpp
  qek_client_destroy(client);

  const qek_batch_options duel{.task = QEK_TASK_DUEL};
  qek_batch* batch = nullptr;
  PROBE(qek_batch_create, map.get(), SIZED(duel), &batch);
  qek_batch_info info;
  PROBE(qek_batch_get_info, batch, SIZED(info));
  std::vector<float> numbers(info.observation_size);
  float reward = 0;
  bool has_ended = false;
  const qek_batch_arrays arrays{
      1,          info.action_size, info.observation_size, numbers.data(), numbers.data(), &reward,
      &has_ended, &has_ended};
  PROBE(qek_batch_reset, batch, Trusted{uint64_t{1}}, SIZED(arrays));
  PROBE(qek_batch_step, batch, SIZED(arrays));
  PROBE(qek_batch_view, batch, uint32_t{0}, &view, &id);
  PROBE(qek_batch_recording, batch, uint32_t{0}, &bytes, &count);
  qek_batch_destroy(batch);
}

TEST_F(CArguments, EveryFunctionRefusesEachBadArgumentAndChangesNothing) {
  probe_maps_and_views();
  probe_sims_and_replays();
  probe_clients_and_batches();

  const std::string header(text_of(file_bytes(source_path("frontends/c/qek.h"))));
  const std::regex declaration(R"(\nqek_error\* (\w+)\()");
  std::set<std::string> declared;
  for (std::sregex_iterator at(header.begin(), header.end(), declaration), end; at != end; ++at) {
    declared.insert((*at)[1]);
  }
  EXPECT_EQ(probed, declared);
}

TEST_F(CArguments, DestroyingNothingOrTheWrongKindDoesNothing) {
  qek_sim_destroy(nullptr);
  qek_error_destroy(nullptr);
  qek_map_destroy(reinterpret_cast<qek_map*>(match.sim));
  EXPECT_EQ(player_of(match.view, id).life, QEK_LIFE_ALIVE);
  EXPECT_EQ(qek_error_kind(nullptr), 0);
}

TEST_F(CArguments, TheSizeOfAPointerIsNotTakenForAnOlderStructs) {
  EXPECT_THAT(message_of(qek_sim_step(match.sim, &command, sizeof(void*), 1)),
              HasSubstr("its sizeof"));
}

TEST(CStructs, AreAcceptedAtTheirReleasedSizes) {
  using capi::kOldestSize;
  const std::vector<std::pair<size_t, size_t>> sizes{{kOldestSize<qek_map_info>, 568},
                                                     {kOldestSize<qek_spawn_point>, 16},
                                                     {kOldestSize<qek_zone>, 528},
                                                     {kOldestSize<qek_match>, 16},
                                                     {kOldestSize<qek_player>, 160},
                                                     {kOldestSize<qek_rocket>, 32},
                                                     {kOldestSize<qek_event>, 36},
                                                     {kOldestSize<qek_ray>, 32},
                                                     {kOldestSize<qek_hit>, 36},
                                                     {kOldestSize<qek_sim_options>, 16},
                                                     {kOldestSize<qek_command>, 16},
                                                     {kOldestSize<qek_edit>, 36},
                                                     {kOldestSize<qek_replay_info>, 992},
                                                     {kOldestSize<qek_verdict>, 24},
                                                     {kOldestSize<qek_client_options>, 16},
                                                     {kOldestSize<qek_client_status>, 56},
                                                     {kOldestSize<qek_notice>, 16},
                                                     {kOldestSize<qek_batch_options>, 24},
                                                     {kOldestSize<qek_batch_info>, 16},
                                                     {kOldestSize<qek_batch_arrays>, 64}};
  for (const auto& [accepted, released] : sizes) EXPECT_EQ(accepted, released);
}

TEST_F(CArguments, ALongerStructFromANewerHeaderIsRefused) {
  std::array<qek_match, 2> room;
  EXPECT_THAT(message_of(qek_view_match(match.view, room.data(), sizeof room)),
              HasSubstr("no newer than the library"));
}

TEST_F(CArguments, AListIsCountedWholeButWrittenOnlyToItsCapacity) {
  match.join("bob");
  std::array<qek_player, 2> players{};
  must(qek_view_players(match.view, players.data(), sizeof(qek_player), 1, &count));
  EXPECT_EQ(count, 2);
  EXPECT_STREQ(players[0].name, "ann");
  EXPECT_EQ(players[1].id, 0);
}

TEST_F(CArguments, OneBadCommandStopsTheWholeStep) {
  const uint32_t bob = match.join("bob");
  const uint32_t bot = match.add_bot();
  const uint64_t hash = hash_of(match.view);
  const auto refusal = [&](qek_command second) {
    const std::array commands{command, second};
    return message_of(qek_sim_step(match.sim, commands.data(), sizeof(qek_command), 2));
  };
  EXPECT_THAT(refusal({.player = bob, .yaw = NAN}), HasSubstr("not finite"));
  EXPECT_THAT(refusal({.player = bob, .buttons = 1 << 10}), HasSubstr("buttons"));
  EXPECT_THAT(refusal({.player = 256 + bob}), HasSubstr("no player 258"));
  EXPECT_THAT(refusal({.player = bot}), HasSubstr("is a bot"));
  EXPECT_THAT(refusal(command), HasSubstr("two commands"));
  EXPECT_EQ(hash_of(match.view), hash);
}

}  // namespace
}  // namespace qek::test
