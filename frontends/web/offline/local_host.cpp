#include "frontends/web/offline/local_host.hpp"

#include <algorithm>

namespace qek::web {
namespace {

// After a longer hitch the game has simply stood still.
constexpr double kMaxOwedTicks = kTicksPerSecond / 4.0;
// Many hours of play. Then the recording starts again, so that memory stays bounded.
constexpr size_t kMaxRecordingBytes = 128 << 20;
constexpr const char* kRecordingSource = "offline";

}  // namespace

LocalHost::LocalHost(library::MapLibrary& maps, library::OpenedMap map, int64_t unix_seconds)
    : host_({.seed = static_cast<uint64_t>(unix_seconds)}, maps, std::move(map)),
      recorder_(host_.state(), {.source = kRecordingSource, .started_at = unix_seconds}) {
  host_.connect(*this, "this page");
}

void LocalHost::advance(double seconds) {
  owed_ticks_ = std::min(owed_ticks_ + seconds * kTicksPerSecond, kMaxOwedTicks);
  for (; owed_ticks_ >= 1; --owed_ticks_) tick();
}

SharedBytes LocalHost::take_packet() {
  if (outbox_.empty()) return nullptr;
  SharedBytes packet = std::move(outbox_.front());
  outbox_.pop_front();
  return packet;
}

void LocalHost::close(host::CloseCode /*code*/, std::string_view reason) {
  outbox_.clear();
  refusal_ = reason;
}

void LocalHost::tick() {
  host_.tick();
  recorder_.record(host_.last_inputs(), host_.last_events(), host_.state());
  if (recorder_.size() > kMaxRecordingBytes) {
    recorder_ = replay::MemoryRecorder(host_.state(), {.source = kRecordingSource});
  }
}

}  // namespace qek::web
