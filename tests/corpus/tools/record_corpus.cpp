// qek-corpus FOLDER writes the staged matches and the edit log that the folder lacks.
// scripts/corpus runs it.

#include <bit>
#include <cstdio>
#include <deque>
#include <map>

#include "maps/shipped.hpp"
#include "replay/edit_log.hpp"
#include "schemas/map_script.hpp"
#include "server/bots/squad.hpp"
#include "server/store/files/files.hpp"
#include "sim/zones/practice.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"
#include "tests/support/take.hpp"

namespace qek::test {
namespace {

using Inputs = std::vector<Input>;
// Sees each tick's inputs before they are played, and may change them.
using Director = std::function<void(const State&, Inputs&)>;

struct Scene {
  State start;
  int players = 4;
  int seconds = 20;
  bool has_bots = true;  // or else wanderers, who also go where a bot would not
  Director director;
};

constexpr std::string_view kPit = R"(
  build 0 0 0  224 200 224  1
  carve 16 16 16  208 200 208
  spawn 48 16 48 225
  spawn 176 16 176 45
  spawn 48 16 176 315
  rule rocket_force 250
)";

constexpr std::string_view kHills = R"(
  ramp 16 16 16  80 80 208  -x 2
  ramp 144 16 16  208 48 208  +x 3
  ramp 80 16 16  144 32 80  -z 4
  ramp 80 16 160  144 36 208  +z 5
  ramp 80 120 16  144 184 80  -z 6 ceiling
  deformed 96 0 96 32  0 0 0 0  -10 -70 -30 -100  7
  deformed 128 16 128 16  0 0 0 0  0 -128 -128 -128  7
)";

// Wanderers cross each of these many times.
constexpr std::string_view kZones = R"(
  title Every zone
  start 16 16 16  100 80 100
  checkpoint 60 16 60  208 120 120
  checkpoint 100 16 16  140 120 208
  finish 140 16 16  208 120 208
  finish 16 16 120  60 120 208
  reset 196 16 100  208 30 140
  teleport 100 16 196  130 60 208  180 60 40 90
  teleport 16 16 100  24 60 130  112 100 112
  pad 150 16 150  170 20 170  48 16 48
  sign 112 100 112 Mind the pad
)";

// One way out of the start is over a checkpoint that is sunk in a reset, and the other buries.
constexpr std::string_view kSpoilers = R"(
  rule pvp 0
  start 16 16 16  100 80 100
  checkpoint 104 16 16  112 120 100
  reset 104 16 16  208 20 100
  build 402 16 102  598 218 298
  teleport 16 16 104  100 120 112  500 16 200
)";

State on_shipped(std::string_view name) {
  return {.random = {1}, .map_name = std::string(name), .map = value_of(build_shipped_map(name))};
}

State in_pit(std::string_view more = "") {
  return {.random = {2}, .map_name = "pit", .map = value_of(run_map_script(concat(kPit, more)))};
}

Director on_cue(std::map<uint32_t, Inputs> cues) {
  return [cues = std::move(cues)](const State& state, Inputs& inputs) {
    if (const auto cue = cues.find(state.tick); cue != cues.end()) {
      inputs.insert(inputs.begin() + 1, cue->second.begin(), cue->second.end());
    }
  };
}

// One is then in the air at most edits, however the bots happen to play.
State under_slow_rockets() {
  State state = on_shipped("default");
  state.map.rules.rocket_speed = 150;
  return state;
}

// Twice a second, changes the map around a player.
void edit_in_mid_fight(const State& state, Inputs& inputs) {
  if (state.tick % 30 != 29) return;
  const uint32_t turn = state.tick / 30;
  const Player& near = state.players[turn % state.players.size()];
  const IVec3 feet(near.body.position);
  const Node slope = Node::deformed({0, 0, 0, 0, -128, -64, -20, -90}, all_faces(3));
  const std::array<MapChange, 11> changes{
      RegionEdit{EditOp::build, {feet - 5, feet + 23}, 2},
      RegionEdit{EditOp::carve, {feet - 30, feet + 10}},
      RegionEdit{EditOp::paint, {feet - 40, feet + 40}, 5, Face::pos_y},
      Patch{{{{feet / 32 * 32, 32}, slope}}},
      SetRule{*find_rule("gravity"), 500.0F + static_cast<float>(turn * 7)},
      SetSpawns{{{near.body.position, 9000}, {{100, 16, 100}, 0}}},
      SetBots{5, 2},
      SetTitle{concat("Turn ", turn)},
      SpliceZones{0, 0, {{ZoneKind::pad, {feet - 4, feet + 4}, {100, 16, 100}}}},
      SetRule{*find_rule("time_limit"), 600.0F + static_cast<float>(turn)},
      RegionEdit{EditOp::build, {IVec3(2), IVec3(1022)}},  // too much work, and so refused
  };
  inputs.insert(inputs.begin() + 2, ChangeMap{near.id, changes[turn % changes.size()]});
}

// Each player's commands arrive late and in bunches, so that a tick runs none, one or two.
Director jitter() {
  return [queues = std::map<PlayerId, std::deque<Act>>(), random = Random{3}](
             const State& /*state*/, Inputs& inputs) mutable {
    for (const Input& input : std::exchange(inputs, {})) {
      const Act& act = std::get<Act>(input);
      std::deque<Act>& queue = queues[act.player];
      queue.push_back(act);
      for (uint32_t runs = random.below(4) / 2 + random.below(2); runs > 0 && !queue.empty();
           --runs) {
        inputs.emplace_back(queue.front());
        queue.pop_front();
      }
    }
  };
}

Director host_commands() {
  return on_cue({{30, {Rename{1, "Zoë"}, SetGod{2, true}, SetHealth{3, kMaxHealth}}},
                 {90, {Teleport{1, {4, 20, 4}}, Teleport{2, {900, 700, 900}}}},
                 {200, {Withdraw{3}, SetHealth{4, 0}, SetGod{2, false}}},
                 {300, {Leave{1}, Spawn{3}}},
                 {400, {Join{1, "Newcomer"}, Spawn{1}, Join{9, "Onlooker"}}},
                 {500, {Spawn{77}, SetHealth{1, -1}, Teleport{1, {-5, 0, 0}}}},  // all ignored
                 {700, {LoadMap{"hills", in_pit(kHills).map}}}});
}

// Players fly for a second in every three, and often leave the editor inside a wall.
void open_the_editor(const State& state, Inputs& inputs) {
  for (Input& input : inputs) {
    Act& act = std::get<Act>(input);
    if ((state.tick / kTicksPerSecond + act.player) % 3 != 0) continue;
    act.command.buttons |= button::kEditing | (act.player == 1 ? button::kSprint : 0);
  }
}

// Any client may send bits that mean nothing yet. A later version that gives one a meaning, and
// forgets to test State::sim_version, fails on this scene.
// Every other player aims at the next, so that a new weapon would leave a mark.
void hold_spare_buttons(const State& state, Inputs& inputs) {
  constexpr auto kSpareButtons = static_cast<uint16_t>(0xFFFF << std::bit_width(button::kRestart));
  for (Input& input : inputs) {
    auto& [id, command] = std::get<Act>(input);
    command.buttons |= Random{uint64_t{state.tick} / 30 << 8 | id}.next() & kSpareButtons;
    if (id % 2 == 0) continue;
    const Vec3 to_next =
        state.players[id % state.players.size()].eye() - state.find_player(id)->eye();
    command.aim = aim_along(direction_or(to_next, kUp));
  }
}

// Each rule in turn goes to its least value, its greatest and back, so that no range can shrink.
void visit_the_ends_of_each_rule(const State& state, Inputs& inputs) {
  constexpr uint32_t kTicksPerValue = 20;
  const uint32_t turn = state.tick / kTicksPerValue;
  const auto rule = static_cast<uint8_t>(turn / 3 % kRules.size());
  const std::array values{kRules[rule].min, kRules[rule].max, kRules[rule].standard};
  if (state.tick % kTicksPerValue != 1) return;
  inputs.emplace_back(ChangeMap{kNobody, SetRule{rule, values[turn % 3]}});
}

// Each player restarts now and then. Every few seconds they all change size.
void restart_and_change_scale(const State& state, Inputs& inputs) {
  for (Input& input : inputs) {
    Act& act = std::get<Act>(input);
    if ((state.tick + 70 * act.player) % 400 < 3) act.command.buttons |= button::kRestart;
  }
  if (state.tick % 500 != 499) return;
  inputs.emplace_back(ChangeMap{
      kNobody, SetRule{*find_rule("scale"), kScales[(state.tick / 500 + 1) % kScales.size()]}});
}

// Runs are begun often, so that most are clean when a sign goes up or a medal time changes.
void restart_and_put_up_signs(const State& state, Inputs& inputs) {
  for (Input& input : inputs) {
    Act& act = std::get<Act>(input);
    if ((state.tick + 20 * act.player) % 120 == 0) act.command.buttons |= button::kRestart;
  }
  if (state.tick % 100 != 99) return;
  const Zone sign{.kind = ZoneKind::sign, .target = {112, 100, 112}, .text = "Go"};
  inputs.emplace_back(ChangeMap{kNobody, SpliceZones{0, 0, {sign}}});
  inputs.emplace_back(ChangeMap{kNobody, SetRule{*find_rule("gold_time"), 5}});
}

// Players take over from each other, from checkpoints, and from inside a wall.
void practise(const State& state, Inputs& inputs) {
  if (state.tick % 40 != 0) return;
  const uint32_t turn = state.tick / 40;
  const auto player_at = [&](uint32_t place) {
    return state.players[place % state.players.size()];
  };
  Savepoint saved = savepoint_of(player_at(turn + 1));
  if (turn % 5 == 0) saved = *savepoint_at_checkpoint(state.map, turn % 2);
  if (turn % 7 == 0) saved.body.position.x = 18;
  inputs.emplace_back(RestoreSavepoint{player_at(turn).id, saved});
}

// A limit of 100 is the least that a change of 1% moves by a whole frag.
State nearing_the_frag_limit() {
  State state = in_pit("rule frag_limit 100\nrule time_limit 22\nrule respawn_delay 0.5");
  for (PlayerId id = 1; id <= 4; ++id) {
    const Body body{.position = {100, 16, 100}};
    state.players.push_back({id, std::string(bots::bot_name(id)), true, Life::waiting, body});
    state.players.back().frags = 98;
  }
  return state;
}

void keep_healthy(const State& state, Inputs& inputs) {
  if (state.tick % 200 != 1) return;
  for (const Player& player : state.players) inputs.emplace_back(SetHealth{player.id, kMaxHealth});
}

std::map<std::string, Scene> scenes() {
  std::map<std::string, Scene> all{
      {"slopes", {in_pit(kHills), 6, 20, false}},
      {"edits-in-mid-fight", {under_slow_rockets(), 5, 25, true, edit_in_mid_fight}},
      {"jitter", {on_shipped("default"), 6, 15, true, jitter()}},
      {"host-commands", {in_pit(), 4, 15, false, host_commands()}},
      {"editors", {in_pit(kHills), 3, 12, false, open_the_editor}},
      {"spare-buttons", {in_pit("rule spawn_protection 1"), 4, 15, false, hold_spare_buttons}},
      {"extreme-rules", {in_pit(kHills), 4, kRules.size(), false, visit_the_ends_of_each_rule}},
      {"zones", {in_pit(kZones), 8, 30, false, restart_and_change_scale}},
      {"zones-without-pvp",
       {in_pit(concat(kHills, kZones, "rule pvp 0\nrule scale 0.5")), 6, 15, false}},
      {"spoilt-runs", {in_pit(kSpoilers), 6, 12, false, restart_and_put_up_signs}},
      {"practice",
       {in_pit(concat(kZones, "rule pvp 0\nrule rocket_speed 200")), 4, 12, false, practise}},
      {"bots-at-quarter-scale",
       {in_pit(concat(kHills, kZones, "rules arena\nrule scale 0.25")), 6, 15}},
      {"rounds", {nearing_the_frag_limit(), 4, 50}},
      {"original-rules",
       {{.map_name = "bare", .map = {.world = in_pit().map.world}}, 4, 20, false}},
      {"empty-world",
       {{.map_name = "empty", .map = value_of(run_map_script("rule rocket_speed 20"))},
        3,
        15,
        false}},
      {"heavy-rules",
       {in_pit("rule direct_bonus 150\nrule splash_damage 120\nrule max_speed 300\n"
               "rule spawn_protection 1\nrule air_wish_speed 30"),
        4, 20, true, keep_healthy}},
  };
  for (const ShippedMap& map : shipped_maps()) {
    const State start = on_shipped(map.name);
    all[concat("map-", map.name)] = {start, std::max(2, 2 * start.map.bots), 25};
  }
  return all;
}

Bytes record(const Scene& scene) {
  Take take(scene.start, "corpus");
  bots::Squad squad(1);
  Inputs arrivals;
  for (PlayerId id = 1; id <= scene.players; ++id) {
    if (take.state.find_player(id) == nullptr) {
      arrivals.emplace_back(Join{id, std::string(bots::bot_name(id)), scene.has_bots});
    }
    arrivals.emplace_back(Spawn{id});
    if (scene.has_bots) squad.add(id, bots::Skill::hard);
  }
  take.play(arrivals);
  while (take.state.tick < static_cast<uint32_t>(scene.seconds * kTicksPerSecond)) {
    Inputs inputs;
    squad.think(take.state, take.events, inputs);
    if (!scene.has_bots) add_wandering(take.state, inputs);
    if (scene.director) scene.director(take.state, inputs);
    take.play(inputs);
  }
  return take.file();
}

// Every kind of change, with edits that cut through slopes.
Bytes edit_log() {
  Map map = in_pit(kHills).map;
  Bytes log;
  replay::append_log_start(log, {"hills", 0, map, replay::MapFiles::of(map)});
  const Node slope = Node::deformed({0, 0, 0, 0, -128, -64, -20, -90}, all_faces(3));
  for (const MapChange& change : std::vector<MapChange>{
           Patch{{{{{96, 32, 96}, 32}, slope}}},
           RegionEdit{EditOp::carve, {{30, 20, 30}, {110, 50, 110}}},
           RegionEdit{EditOp::build, {{150, 20, 50}, {171, 41, 71}}, 2},
           RegionEdit{EditOp::paint, {{90, 0, 0}, {180, 200, 180}}, 5, Face::pos_y},
           SetRule{*find_rule("gravity"), 500}, SetSpawns{{{{100, 64, 100}, 9000}}}, SetBots{3, 2},
           SetTitle{"Hills"}, SpliceZones{0, 0, in_pit(kZones).map.zones.list()},
           SpliceZones{2, 3}}) {
    map = with_change(map, change);
    replay::append_logged_edit(log, {"Zoë", 77, 1000, change, map.world.hash()});
  }
  replay::append_checkpoint(log);
  return log;
}

void write_if_missing(const store::Path& path, const std::function<Bytes()>& make) {
  if (store::file_exists(path)) return;
  value_of(store::replace_file(path, make()));
  std::printf("recorded %s\n", path.c_str());
}

}  // namespace
}  // namespace qek::test

int main(int argc, char** argv) {
  using namespace qek;
  if (argc != 2) return std::fputs("usage: qek-corpus FOLDER\n", stderr), 2;
  const store::Path folder = argv[1];
  for (const auto& scene : test::scenes()) {
    test::write_if_missing(folder / concat(scene.first, replay::kRecordingExtension),
                           [&] { return test::record(scene.second); });
  }
  test::write_if_missing(folder / concat("edits", replay::kEditLogExtension), test::edit_log);
}
