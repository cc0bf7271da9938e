#include "replay/timeline.hpp"

namespace qek::replay {
namespace {

class RecordingTimeline final : public Timeline {
 public:
  explicit RecordingTimeline(Replayer replayer) : replayer_(std::move(replayer)) {}

  Result<bool> advance() override { return replayer_.advance(); }
  uint32_t tick() const override { return replayer_.state().tick; }
  uint32_t hash() const override { return replayer_.recorded().hash; }
  PlayerFilter players() const override { return {}; }
  bool is_checksummed() const override { return true; }

  std::optional<Value> inputs() const override {
    if (!replayer_.has_stepped()) return std::nullopt;
    return as_value("inputs", replayer_.inputs(), replayer_.state().sim_version);
  }

  std::optional<Value> events() const override {
    if (!replayer_.has_stepped()) return std::nullopt;
    return as_value("events", replayer_.events(), replayer_.state().sim_version);
  }

  std::optional<Value> state() const override {
    const State* known = replayer_.true_state();
    if (known == nullptr) return std::nullopt;
    return as_value("state", *known, known->sim_version);
  }

 private:
  Replayer replayer_;
};

// Advances whichever is behind until they meet. False if either ends first.
Result<bool> align(Timeline& left, Timeline& right) {
  while (left.tick() != right.tick()) {
    Result<bool> advanced = (left.tick() < right.tick() ? left : right).advance();
    if (!advanced || !*advanced) return advanced;
  }
  return true;
}

// Compares one part of a tick, if both sides know it, leaving out what either has filtered away.
Differences compare_part(const Timeline& left, const Timeline& right,
                         std::optional<Value> (Timeline::*part)() const,
                         void (*filter)(Value&, const PlayerFilter&),
                         Differences (*differ)(const Value&, const Value&)) {
  std::optional<Value> on_left = (left.*part)();
  std::optional<Value> on_right = on_left ? (right.*part)() : std::nullopt;
  if (!on_right) return {};
  filter(*on_left, right.players());
  filter(*on_right, left.players());
  return differ(*on_left, *on_right);
}

Differences compare_states(const Timeline& left, const Timeline& right) {
  if (left.is_checksummed() && right.is_checksummed() && left.hash() == right.hash()) return {};
  return compare_part(left, right, &Timeline::state, filter_state,
                      [](const Value& a, const Value& b) { return differences(a, b); });
}

void compare_tick(const Timeline& left, const Timeline& right, Comparison& comparison) {
  const uint32_t tick = comparison.last_tick = left.tick();
  Differences in_state = compare_states(left, right);
  std::optional<Divergence>& divergence = comparison.divergence;
  if (!divergence) {
    Differences in_inputs =
        compare_part(left, right, &Timeline::inputs, filter_happenings, input_differences);
    if (in_inputs.empty() && in_state.empty() && left.hash() == right.hash()) return;
    using Cause = Divergence::Cause;
    const Cause otherwise = tick == comparison.first_tick ? Cause::start : Cause::simulation;
    divergence = {tick, in_inputs.empty() ? otherwise : Cause::inputs, std::move(in_inputs)};
  }
  if (!in_state.empty()) {
    divergence->state_tick = tick;
    divergence->in_state = std::move(in_state);
  }
}

}  // namespace

std::unique_ptr<Timeline> recording_timeline(Replayer replayer) {
  return std::make_unique<RecordingTimeline>(std::move(replayer));
}

Result<Comparison> compare(Timeline& left, Timeline& right) {
  Result<bool> met = align(left, right);
  if (met && !*met) return fail("they have no tick in common");
  Comparison comparison{.first_tick = left.tick()};
  while (met && *met) {
    compare_tick(left, right, comparison);
    if (comparison.divergence && comparison.divergence->state_tick) break;
    met = left.advance();
    if (met && *met) met = align(left, right);
  }
  if (!met && !comparison.divergence) return fail(met.error());
  return comparison;
}

}  // namespace qek::replay
