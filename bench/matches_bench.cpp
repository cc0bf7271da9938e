// Eight recorded bot matches on different maps, stepped on one thread: one after another, and a
// tick of each in turn.

#include <benchmark/benchmark.h>

#include <vector>

#include "maps/shipped.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"
#include "sim/tools/workbench.hpp"

namespace qek::bench {
namespace {

constexpr int kBots = 8;
constexpr int kTicks = 30 * kTicksPerSecond;

struct PlayedMatch {
  State start;
  std::vector<std::vector<Input>> inputs;  // for each tick
};

// Another map that is as good to play on, and shares no part of its tree with this one.
Map mirrored(Map map) {
  WorkBudget work = WorkBudget::unlimited();
  const Planned plan = Workbench().plan(Mirror{Cube{}.box()}, map, work);
  apply_change(map, plan.change.value(), work);
  for (SpawnPoint& spawn : map.spawns) spawn.position.x = kWorldSize - spawn.position.x;
  return map;
}

PlayedMatch play(const Map& map) {
  library::MemoryBackend backend;
  backend.add("map", map);
  library::MapLibrary maps(backend);
  host::Host host({.bots = kBots}, maps, maps.open("map").get().value());
  PlayedMatch match{host.state()};
  for (int tick = 0; tick < kTicks; ++tick) {
    host.tick();
    match.inputs.emplace_back(host.last_inputs().begin(), host.last_inputs().end());
  }
  return match;
}

std::vector<PlayedMatch> play_all() {
  std::vector<PlayedMatch> matches;
  for (const char* name : {"default", "duel", "ascent", "spire"}) {
    const Map map = build_shipped_map(name).value();
    matches.push_back(play(map));
    matches.push_back(play(mirrored(map)));
  }
  return matches;
}

// Each match runs `turn_ticks` before the next has its turn. Its collider starts cold.
void step_matches(benchmark::State& timer, int turn_ticks, bool owns_colliders) {
  static const std::vector<PlayedMatch> matches = play_all();
  while (timer.KeepRunning()) {
    std::vector<State> states;
    states.reserve(matches.size());
    for (const PlayedMatch& match : matches) states.push_back(match.start);
    std::vector<Collider> colliders(matches.size());
    for (int first = 0; first < kTicks; first += turn_ticks) {
      for (size_t i = 0; i < matches.size(); ++i) {
        Collider& collider = colliders[owns_colliders ? i : 0];
        for (int tick = first; tick < first + turn_ticks; ++tick) {
          states[i] = step(std::move(states[i]), matches[i].inputs[tick], collider).state;
        }
      }
    }
    benchmark::DoNotOptimize(states.data());
  }
}

BENCHMARK_CAPTURE(step_matches, one_after_another, kTicks, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(step_matches, in_turn, 1, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(step_matches, in_turn_with_one_collider, 1, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace qek::bench
