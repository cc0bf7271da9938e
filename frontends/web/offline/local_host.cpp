#include "frontends/web/offline/local_host.hpp"

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/offline/messages.hpp"
#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"

namespace qek::web::offline {
namespace {

// Many hours of play. Then the recording starts again, so that memory stays bounded.
constexpr size_t kMaxRecordingBytes = 128 << 20;
constexpr const char* kRecordingSource = "offline";

void emit_record(const records::WholeRecord& whole) {
  emit(message::ChangedRecord{format_hash(whole.record.id), encode_record(whole)});
}

// Of an update, only a new name is worth a write. The next visit's check finds the rest again.
Result<> emit_changes(records::Store& store, const records::Changes& changes) {
  if (changes.added) emit_record(*changes.added);
  for (const records::Record& record : changes.updated) {
    auto kept = store.find(record.id, records::Store::Want::run_and_map).value_or(std::nullopt);
    if (kept && std::exchange(kept->record.name, record.name) != record.name) emit_record(*kept);
  }
  for (const records::RecordId id : changes.removed) emit(message::ChangedRecord{format_hash(id)});
  return {};
}

}  // namespace

void LocalHost::start(const std::string& map_name, int64_t unix_seconds) {
  backend_.on_write = [this](const std::string& name, const Map& map) {
    changed_maps_[name] = map;
    return Result<>();
  };
  Result<library::OpenedMap> map = library_.open(map_name).get();
  if (!map) map = library_.open(std::string(kDefaultMapName)).get();
  records_.on_change = [this](const auto& changes) { return emit_changes(records_, changes); };
  host_.emplace(
      host::HostOptions{
          .seed = static_cast<uint64_t>(unix_seconds), .people = &people_, .records = &book_},
      library_, std::move(*map));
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

std::string LocalHost::add_visiting_map(const std::string& name, const Map& map) {
  constexpr size_t kSuffixDigits = 4;
  const replay::CourseHash hash = replay::hash_course(map);
  const library::MapNames names = library_.list().get().value_or(library::MapNames());
  std::string wanted = name;
  for (uint64_t attempt = 0;; ++attempt) {
    const auto taken = std::find_if(names.begin(), names.end(), [&](const std::string& other) {
      return to_lower(other) == to_lower(wanted);
    });
    if (taken == names.end()) {
      backend_.add(wanted, map);
      return wanted;
    }
    const auto saved = backend_.saved().find(*taken);
    const Result<Map> other =
        saved != backend_.saved().end() ? saved->second : build_shipped_map(*taken);
    if (other && *other == map) return *taken;
    // The same link gives the same name next time, and so finds its records.
    wanted = concat(name.substr(0, kMaxMapNameBytes - kSuffixDigits - 1), '-',
                    format_hex(hash + attempt, kSuffixDigits));
  }
}

Result<Bytes> LocalHost::recording_of(records::RecordId id) {
  const auto found = book_.find(id, records::Store::Want::run_and_map).get();
  if (!found || !*found) return fail("that run is no longer kept");
  return records::recording_of(**found);
}

void LocalHost::send(SharedBytes packet) { emit(message::Packet{*packet}); }

void LocalHost::close(host::CloseCode /*code*/, std::string_view reason) {
  emit(message::Closed{reason});
}

}  // namespace qek::web::offline
