#include "commands.hpp"
#include "inputs.hpp"
#include "schemas/text.hpp"
#include "settings.hpp"
#include "style.hpp"
#include "tests/support/take.hpp"

namespace qek::rough {
namespace {

bool has_strayed(const Player& player, const Box& area) {
  constexpr int kMargin = 48;
  const IVec3 cell(player.body.position);
  return !Box{area.min - kMargin, area.max + kMargin}.contains({cell, cell + 1});
}

class RandomMatch {
 public:
  RandomMatch(const Style& style, uint64_t seed)
      : style_(style), dice_(dice_for(style, seed)), area_(any_area(dice_)) {}

  State start() {
    return {
        .random = {dice_.random.next()}, .map_name = std::string(style_.name), .map = any_map()};
  }

  std::vector<Input> arrivals() const {
    std::vector<Input> inputs;
    for (int number = 1; number <= style_.players; ++number) {
      const auto id = static_cast<PlayerId>(number);
      inputs.insert(inputs.end(), {Join{id, concat("Player ", number)}, Spawn{id}});
    }
    return inputs;
  }

  std::vector<Input> inputs_after(const State& state) {
    std::vector<Input> inputs;
    for (const Player& player : state.players) add_moves(state, player, inputs);
    if (dice_.one_in(style_.edit_every) && !state.players.empty()) {
      const Player& near = state.players[dice_.random.below(state.players.size())];
      insert(ChangeMap{near.id, any_edit(dice_, style_, area_, near.body.position)}, inputs);
    }
    if (dice_.one_in(style_.host_input_every)) insert(any_host_input(dice_, style_, area_), inputs);
    if (dice_.one_in(style_.map_load_every)) {
      insert(LoadMap{concat("map ", state.tick), any_map()}, inputs);
    }
    // A respawn that falls due as a round starts shows which of the two comes first.
    if (state.round.intermission_ticks == 1) {
      inputs.insert(inputs.end(), {ChangeMap{kNobody, SetRule{*find_rule("respawn_delay"), 0}},
                                   Spawn{1}, SetHealth{1, 0}});
    }
    return inputs;
  }

 private:
  Map any_map() {
    Map map{style_.ground(dice_, area_), any_spawns(dice_, area_, style_.is_exact),
            any_rules(dice_, style_)};
    std::vector<Zone> zones(style_.zones);
    for (Zone& zone : zones) zone = any_zone(dice_, area_, style_.is_exact);
    map.zones = Zones(std::move(zones));
    return map;
  }

  void add_moves(const State& state, const Player& player, std::vector<Input>& inputs) {
    const bool is_fetched =
        style_.teleport_every > 0 && has_strayed(player, area_) && dice_.one_in(10);
    if (is_fetched || dice_.one_in(style_.teleport_every)) {
      inputs.emplace_back(Teleport{player.id, any_position(dice_, area_, style_.is_exact)});
    }
    const bool is_late = dice_.one_in(style_.host_input_every * 10);
    for (int runs = is_late ? dice_.pick({0, 2}) : 1; runs > 0; --runs) {
      inputs.emplace_back(
          Act{player.id, commands_[player.id].next(dice_, state, player, style_.is_exact)});
    }
  }

  // Anywhere, since the order of inputs matters.
  void insert(Input input, std::vector<Input>& inputs) {
    inputs.insert(inputs.begin() + dice_.random.below(inputs.size() + 1), std::move(input));
  }

  Style style_;
  Dice dice_;
  Box area_;
  std::array<RandomCommands, 256> commands_;
};

}  // namespace

Bytes record_match(const Style& style, uint64_t seed) {
  RandomMatch match(style, seed);
  test::Take take(match.start(), "corpus");
  take.play(match.arrivals());
  for (int tick = 1; tick < style.ticks; ++tick) take.play(match.inputs_after(take.state));
  return take.file();
}

}  // namespace qek::rough
