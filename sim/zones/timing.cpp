#include "sim/zones/timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/operations.hpp"

namespace qek {

void Timekeeper::follow(const TimedLeg& leg, float until) const {
  std::optional<float> left_start;
  for_each_overlap(zones, leg, hull, [&](const Zone& zone, const Overlap& overlap) {
    if (zone.kind != ZoneKind::start || overlap.exit > until) return;
    left_start = std::max(left_start.value_or(0), overlap.exit);
  });
  pass_marks(leg, 0, left_start.value_or(until));
  if (!left_start) return;
  leave_start(leg, *left_start);
  pass_marks(leg, *left_start, until);
}

void Timekeeper::leave_start(const TimedLeg& leg, float fraction) const {
  Run& run = player.run;
  if (std::exchange(run.is_sent_back, false)) return;
  run.phase = RunPhase::running;
  run.started = moment_at(leg, fraction);
  run.milliseconds = 0;
  run.splits.clear();
  report(RunMark::start, 0);
}

void Timekeeper::pass_marks(const TimedLeg& leg, float from, float until) const {
  Run& run = player.run;
  const auto first_inside = [&](const std::optional<Overlap>& overlap) -> std::optional<float> {
    if (!overlap || overlap->enter > until || overlap->exit <= from) return std::nullopt;
    return std::max(overlap->enter, from);
  };
  const std::span<const Box> checkpoints = zones.checkpoints();
  while (run.splits.size() < checkpoints.size()) {
    const auto passed = first_inside(leg.overlap(checkpoints[run.splits.size()], hull));
    if (!passed) break;
    from = *passed;
    run.splits.push_back(run.clock(moment_at(leg, from)));
    run.checkpoint_yaw = player.aim.yaw;
    run.is_sent_back = false;
    report(RunMark::checkpoint, run.splits.back());
  }

  if (run.phase != RunPhase::running) return;
  const bool has_every_checkpoint = run.splits.size() >= checkpoints.size();
  std::optional<float> reached;
  for_each_overlap(zones, leg, hull, [&](const Zone& zone, const Overlap& overlap) {
    if (zone.kind != ZoneKind::finish || (overlap.was_inside && !has_every_checkpoint)) return;
    if (const auto inside = first_inside(overlap)) reached = std::min(reached.value_or(1), *inside);
  });
  if (!reached) return;
  const uint32_t milliseconds = run.clock(moment_at(leg, *reached));
  if (has_every_checkpoint) {
    run.phase = RunPhase::finished;
    run.milliseconds = milliseconds;
    run.is_sent_back = false;
  }
  report(has_every_checkpoint ? RunMark::finish : RunMark::early_finish, milliseconds);
}

void Timekeeper::report(RunMark mark, uint32_t milliseconds) const {
  const auto checkpoints = static_cast<uint16_t>(player.run.splits.size());
  events.emplace_back(RunMarked{player.id, mark, checkpoints, milliseconds, player.run.is_clean});
}

Moment Timekeeper::moment_at(const TimedLeg& leg, float fraction) const {
  const float of_tick = leg.begins + (leg.ends - leg.begins) * fraction;
  const float parts = std::clamp(of_tick, 0.0F, 1.0F) * Moment::kPartsPerTick;
  QEK_NOTE("time of a mark", fraction, parts);
  return {player.commands, static_cast<uint16_t>(std::round(parts))};
}

}  // namespace qek
