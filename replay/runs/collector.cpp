#include "replay/runs/collector.hpp"

#include <algorithm>

namespace qek::replay {
namespace {

// Waiting like this before the start changes nothing, and so is left out of a run.
bool waits_at_rest(const Player& player) {
  return player.run.phase == RunPhase::unstarted && player.body.on_ground &&
         player.body.velocity == Vec3(0) && player.body.push_ticks == 0 && player.rockets.empty() &&
         player.reload_ticks == 0 && !player.has_just_arrived;
}

bool only_look_around(std::span<const Command> commands) {
  return std::all_of(commands.begin(), commands.end(), [](const Command& command) {
    return (command.buttons & ~button::kCrouch) == 0;
  });
}

void extend(std::shared_ptr<RecordedRun>& run, std::span<const Command> commands) {
  if (run && run->commands.size() + commands.size() > kMaxRunCommands) run.reset();
  if (run) run->commands.insert(run->commands.end(), commands.begin(), commands.end());
}

}  // namespace

RecordedRun FinishedRun::recorded() const {
  const std::span<const Command> own = std::span(since_restart->commands).first(commands);
  return {since_restart->sim_version, since_restart->spawn, {own.begin(), own.end()}};
}

RunCollector::RunCollector(const State& start) { follow({}, {}, start); }

std::vector<FinishedRun> RunCollector::follow(std::span<const Input> inputs,
                                              std::span<const Event> events, const State& state) {
  std::vector<FinishedRun> finished;
  if (!state.map.zones.has_start()) {
    racers_.clear();
    return finished;
  }
  for (const Input& input : inputs) note_input(input, state);
  for (const Event& event : events) note_event(event, state.tick, finished);
  std::erase_if(racers_, [&](const auto& each) { return !state.find_player(each.first); });
  for (const Player& player : state.players) settle(racers_[player.id], player, state);
  return finished;
}

void RunCollector::note_input(const Input& input, const State& state) {
  const auto begin_anew = [](Racer& racer) {
    racer.may_have_begun = true;
    racer.beginning.clear();
  };
  if (const auto* act = std::get_if<Act>(&input)) {
    Racer& racer = racers_[act->player];
    Command command = act->command;
    const uint16_t pressed = command.buttons & ~std::exchange(racer.buttons, command.buttons);
    command.buttons &= ~button::kRestart;
    if ((pressed & button::kRestart) != 0) return begin_anew(racer);
    (racer.may_have_begun ? racer.beginning : racer.ending).push_back(command);
  } else if (const auto* spawn = std::get_if<Spawn>(&input)) {
    begin_anew(racers_[spawn->player]);
  } else if (std::holds_alternative<LoadMap>(input)) {
    for (const Player& player : state.players) begin_anew(racers_[player.id]);
  } else if (const auto* leave = std::get_if<Leave>(&input)) {
    racers_.erase(leave->player);
  }
}

void RunCollector::note_event(const Event& event, uint32_t tick,
                              std::vector<FinishedRun>& finished) {
  const auto* moved = std::get_if<Teleported>(&event);
  if (std::holds_alternative<Spawned>(event) || (moved && moved->cause == TeleportCause::restart)) {
    racers_[subject_of(event)].has_begun = true;
  }
  const auto* marked = std::get_if<RunMarked>(&event);
  if (marked == nullptr) return;
  Racer& racer = racers_[marked->player];
  racer.splits.resize(marked->checkpoints);
  if (marked->mark == RunMark::start) racer.start_tick = tick;
  if (marked->mark == RunMark::checkpoint) racer.splits.back() = marked->milliseconds;
  if (marked->mark != RunMark::finish) return;
  FinishedRun run{marked->player,
                  racer.start_tick,
                  tick,
                  {marked->milliseconds, racer.splits},
                  marked->is_clean};
  if (marked->is_clean && !racer.has_begun) {
    extend(racer.so_far, std::exchange(racer.ending, {}));
    run.since_restart = racer.so_far;
    if (racer.so_far) run.commands = racer.so_far->commands.size();
  }
  finished.push_back(std::move(run));
}

void RunCollector::settle(Racer& racer, const Player& player, const State& state) {
  const bool was_idle = std::exchange(racer.is_idle, waits_at_rest(player));
  if (racer.has_begun) {
    racer.so_far = std::make_shared<RecordedRun>(
        RecordedRun{state.sim_version, player.run.spawn, racer.beginning});
  } else if (!was_idle || !racer.is_idle || !only_look_around(racer.ending)) {
    extend(racer.so_far, racer.ending);
  }
  if (!player.run.is_clean || !player.is_alive()) racer.so_far.reset();
  if (player.run.phase == RunPhase::unstarted) racer.start_tick.reset();
  racer.splits = player.run.splits;
  racer.buttons = player.buttons;
  racer.ending.clear();
  racer.beginning.clear();
  racer.may_have_begun = racer.has_begun = false;
}

}  // namespace qek::replay
