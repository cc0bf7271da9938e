#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "replay/runs/recorded_run.hpp"
#include "sim/step.hpp"

namespace qek::replay {

struct FinishedRun {
  PlayerId player = kNobody;
  // Values of State::tick, after the steps in which the clock started and stopped.
  std::optional<uint32_t> start_tick;  // nothing if the start was not seen
  uint32_t finish_tick = 0;
  RunTime time;
  bool is_clean = false;
  // Null unless the run is clean, was seen from its spawn, and is no longer than kMaxRunCommands.
  // Laps that follow one restart share it, and each takes so many of its commands.
  std::shared_ptr<const RecordedRun> since_restart;
  size_t commands = 0;

  bool is_recorded() const { return since_restart != nullptr; }
  // A copy of its part of that, which must not be null.
  RecordedRun recorded() const;
};

// Picks the runs out of a match, live or recorded.
class RunCollector {
 public:
  explicit RunCollector(const State& start);

  // Takes every step after `start`, with the state that it led to.
  std::vector<FinishedRun> follow(std::span<const Input> inputs, std::span<const Event> events,
                                  const State& state);

 private:
  struct Racer {
    std::shared_ptr<RecordedRun> so_far;
    std::optional<uint32_t> start_tick;
    std::vector<uint32_t> splits;
    uint16_t buttons = 0;
    bool is_idle = false;

    // The commands of this step: those before any spawn or restart in it, and those after the last.
    std::vector<Command> ending;
    std::vector<Command> beginning;
    bool may_have_begun = false;
    bool has_begun = false;
  };

  void note_input(const Input& input, const State& state);
  void note_event(const Event& event, uint32_t tick, std::vector<FinishedRun>& finished);
  static void settle(Racer& racer, const Player& player, const State& state);

  std::map<PlayerId, Racer> racers_;
};

}  // namespace qek::replay
