#include "match.hpp"

#include <gtest/gtest.h>

#include "maps/shipped.hpp"
#include "schemas/map_script.hpp"
#include "tests/support/seed.hpp"

namespace qek::bots {
namespace {

Map checked(const Result<Map>& map) {
  EXPECT_TRUE(map) << map.error();
  return map.value_or(Map{});
}

}  // namespace

uint64_t test_seed() { return test::seed_or(1); }

Map shipped_map(std::string_view name) { return checked(build_shipped_map(name)); }

Map scripted_map(std::string_view script) {
  return checked(run_map_script(script, {.rules = shipped_map("duel").rules}));
}

Match::Match(Map map) {
  state_.map = std::move(map);
  state_.random = {test_seed()};
}

PlayerId Match::join(bool is_bot) {
  const auto id = static_cast<PlayerId>(state_.players.size() + 1);
  inputs_.emplace_back(Join{id, std::string(bot_name(id)), is_bot});
  give(Spawn{id});
  return id;
}

PlayerId Match::add_bot(Skill skill) {
  const PlayerId id = join(true);
  squad_.add(id, skill);
  return id;
}

PlayerId Match::add_human() {
  const PlayerId id = join(false);
  commands_[id] = {};
  return id;
}

void Match::give(Input input) {
  inputs_.push_back(std::move(input));
  tick();
}

void Match::tick() {
  for (const auto& [id, command] : commands_) inputs_.emplace_back(Act{id, command});
  squad_.think(state_, events_, inputs_);
  Stepped stepped = step(std::move(state_), inputs_);
  state_ = std::move(stepped.state);
  events_ = std::move(stepped.events);
  inputs_.clear();
}

}  // namespace qek::bots
