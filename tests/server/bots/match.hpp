#pragma once

#include <map>
#include <string_view>

#include "server/bots/squad.hpp"

namespace qek::bots {

// 1, or QEK_SEED, to try the same claims on other matches.
uint64_t test_seed();

Map shipped_map(std::string_view name);
// The script's geometry, with the rules of the duel arena.
Map scripted_map(std::string_view script);

// A squad and the simulation, with no host between them.
class Match {
 public:
  explicit Match(Map map);

  PlayerId add_bot(Skill skill = kDefaultSkill);
  // A player who stands still unless given commands.
  PlayerId add_human();
  void place(PlayerId id, Vec3 position) { give(Teleport{id, position}); }
  // Runs one tick, with this input first.
  void give(Input input);
  void command(PlayerId id, Command command) { commands_[id] = command; }

  void tick();
  // Calls `watch` after each tick.
  void run(int seconds, auto&& watch) {
    for (int i = 0; i < seconds * kTicksPerSecond; ++i) {
      tick();
      watch();
    }
  }
  // Whether `is_done` came true in time.
  bool run_until(int seconds, auto&& is_done) {
    for (int i = 0; i < seconds * kTicksPerSecond && !is_done(); ++i) tick();
    return is_done();
  }

  const State& state() const { return state_; }
  const Player& player(PlayerId id) const { return *state_.find_player(id); }

  // Of the last tick.
  template <class Kind>
  std::vector<Kind> events() const {
    std::vector<Kind> found;
    for (const Event& event : events_) {
      if (const auto* match = std::get_if<Kind>(&event)) found.push_back(*match);
    }
    return found;
  }

 private:
  PlayerId join(bool is_bot);

  State state_;
  Squad squad_{test_seed()};
  Events events_;
  std::vector<Input> inputs_;
  std::map<PlayerId, Command> commands_;
};

}  // namespace qek::bots
