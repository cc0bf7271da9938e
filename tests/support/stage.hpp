#pragma once

#include "schemas/bytes.hpp"
#include "schemas/map_script.hpp"
#include "sim/step.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"

// A map and a few players, straight through `step`. Link qek::schemas.
namespace qek::test {

inline constexpr uint16_t kAlongX = 3 * kQuarterTurn;  // a yaw

inline Map scripted(std::string_view script) { return value_of(run_map_script(script)); }

// From tests/cases.
inline Map case_map(std::string_view name) {
  return scripted(text_of(file_bytes(source_path(concat("tests/cases/", name, ".edits")))));
}

struct Stage {
  explicit Stage(Map map, int sim_version = kSimVersion)
      : state{.sim_version = static_cast<uint16_t>(sim_version), .map = std::move(map)} {
    play({Join{1, "one"}, Spawn{1}});
    events.clear();
  }
  explicit Stage(std::string_view script) : Stage(scripted(script)) {}

  State state;
  Collider collider;
  Events events;  // all so far

  Player& player(PlayerId id = 1) { return *state.find_player(id); }
  Body& body() { return player().body; }
  // Over the ground, in player units.
  float speed() { return glm::length(horizontal(body().velocity)) / state.map.rules.scale; }

  void play(const std::vector<Input>& inputs) {
    Stepped stepped = step(std::move(state), inputs, collider);
    state = std::move(stepped.state);
    events.insert(events.end(), stepped.events.begin(), stepped.events.end());
  }
  void hold(uint16_t buttons, int ticks = 1, Aim aim = {kAlongX}) {
    for (; ticks > 0; --ticks) play({Act{1, {aim, buttons}}});
  }
  // How many ticks it took, or -1.
  int hold_until(uint16_t buttons, auto&& is_done, int most_ticks = 600, Aim aim = {kAlongX}) {
    for (int tick = 0; tick <= most_ticks; ++tick) {
      if (is_done()) return tick;
      hold(buttons, 1, aim);
    }
    return -1;
  }
  void add_player(PlayerId id, Vec3 position) {
    play({Join{id, "other"}, Spawn{id}, Teleport{id, position}});
  }

  template <class Kind>
  std::vector<Kind> seen() const {
    std::vector<Kind> found;
    for (const Event& event : events) {
      if (const auto* match = std::get_if<Kind>(&event)) found.push_back(*match);
    }
    return found;
  }
};

}  // namespace qek::test
