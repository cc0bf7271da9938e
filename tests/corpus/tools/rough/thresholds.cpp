#include <algorithm>

#include "commands.hpp"
#include "settings.hpp"
#include "sim/world/sweep.hpp"
#include "style.hpp"
#include "tests/support/take.hpp"

namespace qek::rough {
namespace {

constexpr PlayerId kActor = 1;
constexpr PlayerId kBystander = 2;

// One tick's inputs, which start both players afresh, as a function of one number.
struct Trial {
  std::array<Vec3, 2> positions;
  std::vector<Command> commands;
  // The number is this rule, or else a coordinate of one of the positions.
  std::optional<uint8_t> rule;
  int player = 0;
  int axis = 0;

  std::vector<Input> inputs(float number, const Rules& rules) const {
    std::array<Vec3, 2> starts = positions;
    if (!rule) starts[player][axis] = number;
    std::vector<Input> all{Leave{kActor},     Join{kActor},
                           Spawn{kActor},     Teleport{kActor, starts[0]},
                           Spawn{kBystander}, Teleport{kBystander, starts[1]}};
    if (rule) all.emplace_back(ChangeMap{kNobody, SetRule{*rule, number}});
    for (const Command& command : commands) all.emplace_back(Act{kActor, command});
    if (rule) all.emplace_back(ChangeMap{kNobody, SetRule{*rule, rules.*kRules[*rule].member}});
    return all;
  }
};

Trial any_trial(Dice& dice, const Style& style, const State& state, const Box& area) {
  const Node& world = state.map.world;
  Vec3 start = any_position(dice, area, style.is_exact);
  start = nearest_free_position(world, start).value_or(start);
  if (!dice.one_in(4)) start = sweep_player(world, start, {0, -kWorldSize, 0}).end;
  Trial trial{.positions = {start, glm::abs(start + dice.real(Vec3(-64), Vec3(64)))},
              .player = dice.one_in(6) ? 1 : 0,
              .axis = dice.pick({0, 0, 1, 2, 2})};
  RandomCommands commands;
  for (int count = dice.between(1, 16); count > 0; --count) {
    trial.commands.push_back(commands.next(dice, state, state.players[0], style.is_exact));
  }
  if (dice.one_in(3)) {
    trial.rule = find_rule(dice.pick({"move_speed", "move_speed", "gravity", "jump_speed",
                                      "friction", "rocket_speed", "rocket_radius"}));
  }
  return trial;
}

// Large when the two ended in different ways, and near zero when they differ only by degree.
float gap_between(const State& a, const State& b) {
  float gap = 0;
  for (size_t index = 0; index < a.players.size(); ++index) {
    const Player& one = a.players[index];
    const Player& other = b.players[index];
    const bool is_same_kind = one.body.on_ground == other.body.on_ground &&
                              one.body.push_ticks == other.body.push_ticks &&
                              one.rockets.size() == other.rockets.size();
    gap += glm::distance(one.body.position, other.body.position) +
           glm::distance(one.body.velocity, other.body.velocity) / 8 + (is_same_kind ? 0 : 10);
  }
  return gap;
}

// Halves the range, keeping the half with the larger gap, down to two neighbouring floats.
std::optional<std::array<float, 2>> threshold_between(float low, float high, const Trial& trial,
                                                      const State& state) {
  constexpr float kLeastGap = 0.01F;  // far more than one bit can move anything smoothly
  const auto outcome = [&](float number) {
    return step(state, trial.inputs(number, state.map.rules)).state;
  };
  State at_low = outcome(low);
  State at_high = outcome(high);
  while (gap_between(at_low, at_high) >= kLeastGap) {
    const float middle = (low + high) / 2;
    if (middle == low || middle == high) return {{low, high}};
    State at_middle = outcome(middle);
    if (gap_between(at_low, at_middle) >= gap_between(at_middle, at_high)) {
      high = middle;
      at_high = std::move(at_middle);
    } else {
      low = middle;
      at_low = std::move(at_middle);
    }
  }
  return std::nullopt;
}

std::optional<std::array<float, 2>> any_threshold(Dice& dice, const Trial& trial,
                                                  const State& state) {
  if (trial.rule) {
    const RuleInfo& rule = kRules[*trial.rule];
    const float value = state.map.rules.*rule.member;
    return threshold_between(std::max(value / 2, rule.min), std::min(value * 2, rule.max), trial,
                             state);
  }
  const float coordinate = trial.positions[trial.player][trial.axis];
  const float reach = dice.pick({0.25F, 2.0F, 12.0F});
  return threshold_between(std::max(coordinate - reach, 1.0F), coordinate + reach, trial, state);
}

}  // namespace

Bytes record_thresholds(const Style& style, uint64_t seed) {
  Dice dice = dice_for(style, seed);
  const Box area = any_area(dice);
  // With one spawn point, in the open, a trial's outcome does not depend on those before it.
  Map map{style.ground(dice, area), {{{400, 400, 400}}}, any_rules(dice, style)};
  map.rules.spawn_protection = 0;
  test::Take take({.map_name = std::string(style.name), .map = map}, "corpus");
  take.play({Join{kActor}, Join{kBystander}});
  while (take.state.tick + 2 <= static_cast<uint32_t>(style.ticks)) {
    const Trial trial = any_trial(dice, style, take.state, area);
    if (const auto numbers = any_threshold(dice, trial, take.state)) {
      for (const float number : *numbers) take.play(trial.inputs(number, map.rules));
    }
  }
  return take.file();
}

}  // namespace qek::rough
