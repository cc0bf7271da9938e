#pragma once

#include <optional>

#include "frontends/c/match/recording.hpp"
#include "frontends/c/match/saveable_squad.hpp"
#include "schemas/result.hpp"
#include "sim/tick.hpp"

namespace qek::capi {

// A match with no host. An input takes effect at once, as part of the tick that `step` then ends.
class Match {
 public:
  // All of a match but its bots.
  struct Progress {
    State state;
    uint64_t seed = 0;
    Events events;  // of the last step
    OpenTick tick;
    std::vector<Input> inputs;  // of that tick, if there is a history to add them to
    std::optional<InputHistory> history;
  };
  struct Snapshot {
    Progress progress;
    SaveableSquad::Saved squad;
  };

  Match(std::string map_name, Map map, uint64_t seed, bool keeps_history);

  const State& state() const { return now_.state; }
  const Events& events() const { return now_.events; }
  const std::optional<InputHistory>& history() const { return now_.history; }
  Collider& collider() { return collider_; }

  Result<PlayerId> join(std::string name);
  Result<PlayerId> add_bot(bots::Skill skill);
  void leave(PlayerId id);
  void apply(Input input);
  // These do all or nothing.
  Result<> change_map(MapChange change);
  Result<> turn_map_into(const Map& wanted);

  // `acts` are for people, at most one each.
  void step(std::span<const Act> acts);

  Snapshot snapshot() { return {now_, squad_.save()}; }
  void restore(const Snapshot& snapshot);

 private:
  Result<PlayerId> add_player(const std::optional<std::string>& person_name);
  std::vector<Act> everyones_acts(std::span<const Act> given);

  Progress now_;
  SaveableSquad squad_;
  Collider collider_;
};

}  // namespace qek::capi
