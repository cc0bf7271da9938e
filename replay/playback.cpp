#include "replay/playback.hpp"

#include <algorithm>

#include "replay/replayer.hpp"
#include "replay/time_lapse.hpp"

namespace qek::replay {

struct Playback::Impl {
  Bytes file;  // which the replayer reads from
  Outline outline;
  Replayer replayer;
  bool is_time_lapse = false;
};

Result<Playback> Playback::open(Bytes file) {
  const bool is_log = detect_format(memory_source(file)) == kEditLogFormat;
  std::string log_damage;
  if (is_log) {
    Result<TimeLapse> time_lapse = make_time_lapse(memory_source(file));
    if (!time_lapse) return fail(time_lapse.error());
    file = std::move(time_lapse->recording);
    log_damage = std::move(time_lapse->damage);
  }
  Result<Replayer> replayer = Replayer::open(memory_source(file));
  if (!replayer) return fail(replayer.error());
  Outline outline = read_outline(replayer->reader());
  if (is_log) outline.damage = std::move(log_damage);
  return Playback(std::make_unique<Impl>(
      Impl{std::move(file), std::move(outline), std::move(*replayer), is_log}));
}

Playback::Playback(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;
Playback::~Playback() = default;

const Origin& Playback::origin() const { return impl_->replayer.reader().origin(); }
bool Playback::is_time_lapse() const { return impl_->is_time_lapse; }
uint32_t Playback::first_tick() const { return impl_->outline.keyframes.front().tick; }
uint32_t Playback::last_tick() const { return impl_->outline.last_tick; }
std::span<const Mark> Playback::marks() const { return impl_->outline.marks; }
bool Playback::is_complete() const { return impl_->outline.is_complete; }
const std::string& Playback::damage() const { return impl_->outline.damage; }

// Neither of these two can meet damage: the outline has read every block that they will.
void Playback::seek(int64_t tick) {
  const auto nearest = static_cast<uint32_t>(std::clamp<int64_t>(tick, first_tick(), last_tick()));
  impl_->replayer.seek(nearest, impl_->outline);
}

bool Playback::step() {
  return state().tick < last_tick() && impl_->replayer.advance().value_or(false);
}

const State& Playback::state() const { return impl_->replayer.state(); }
std::span<const Input> Playback::inputs() const { return impl_->replayer.inputs(); }
std::span<const Event> Playback::events() const { return impl_->replayer.events(); }
bool Playback::is_in_sync() const { return impl_->replayer.is_in_sync(); }

std::optional<uint32_t> Playback::first_bad_tick() const {
  return impl_->replayer.first_bad_tick();
}

}  // namespace qek::replay
