#include "frontends/web/offline/local_host.hpp"

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/offline/messages.hpp"
#include "schemas/map_name.hpp"

namespace qek::web::offline {
namespace {

// Many hours of play. Then the recording starts again, so that memory stays bounded.
constexpr size_t kMaxRecordingBytes = 128 << 20;
constexpr const char* kRecordingSource = "offline";

}  // namespace

void LocalHost::start(const std::string& map_name, int64_t unix_seconds) {
  backend_.on_write = [this](const std::string& name, const Map& map) {
    changed_maps_[name] = map;
    return Result<>();
  };
  Result<library::OpenedMap> map = library_.open(map_name).get();
  if (!map) map = library_.open(std::string(kDefaultMapName)).get();
  host_.emplace(host::HostOptions{.seed = static_cast<uint64_t>(unix_seconds)}, library_,
                std::move(*map));
  recorder_ = replay::MemoryRecorder(host_->state(),
                                     {.source = kRecordingSource, .started_at = unix_seconds});
  host_->connect(*this, "this page");
}

void LocalHost::tick() {
  host_->tick();
  recorder_->record(host_->last_inputs(), host_->last_events(), host_->state());
  if (recorder_->size() > kMaxRecordingBytes) {
    recorder_ = replay::MemoryRecorder(host_->state(), {.source = kRecordingSource});
  }
}

void LocalHost::send(SharedBytes packet) { emit(message::Packet{*packet}); }

void LocalHost::close(host::CloseCode /*code*/, std::string_view reason) {
  emit(message::Closed{reason});
}

}  // namespace qek::web::offline
