#pragma once

#include <gmock/gmock.h>

#include "replay/replayer.hpp"
#include "tests/support/results.hpp"
#include "tests/support/take.hpp"

namespace qek::test {

// Three players who wander and shoot in a small pit.
inline Take start_brawl() {
  State start{.random = {7}, .map_name = "pit"};
  for (const RegionEdit& edit : {RegionEdit{EditOp::build, {{0, 0, 0}, {192, 256, 192}}, 1},
                                 RegionEdit{EditOp::carve, {{16, 16, 16}, {176, 240, 176}}}}) {
    start.map.world = edited(start.map.world, edit);
  }
  start.map.spawns = {{{48, 16, 48}, 0}, {{144, 16, 144}, 1000}};
  start.map.rules.rocket_force = 200;
  Take take(start);
  take.play({Join{1, "Ada"}, Join{2, "Zoë"}, Join{3, "Bot", true}, Spawn{1}, Spawn{2}, Spawn{3}});
  return take;
}

// `inputs` come on the first of the ticks.
inline void brawl_until(Take& take, uint32_t tick, std::vector<Input> inputs = {}) {
  while (take.state.tick < tick) {
    add_wandering(take.state, inputs);
    take.play(std::exchange(inputs, {}));
  }
}

inline Bytes brawl_file(uint32_t ticks, std::function<void(State&)> meddle = {}) {
  Take take = start_brawl();
  take.meddle = std::move(meddle);
  brawl_until(take, ticks);
  return take.file();
}

// A bug that gives player 2 five frags at one tick. It changes nothing else, and never heals.
inline std::function<void(State&)> extra_frags_at(uint32_t tick) {
  return [tick](State& state) {
    if (state.tick == tick) state.find_player(2)->frags += 5;
  };
}

inline replay::Replayer replayer_of(const Bytes& file) {
  return value_of(replay::Replayer::open(replay::memory_source(file)));
}

MATCHER_P2(NamesField, entity, field, "") {  // NOLINT(readability-identifier-naming)
  *result_listener << "names " << arg.entity << ", " << arg.field;
  return arg.entity == entity && arg.field == field;
}

}  // namespace qek::test
