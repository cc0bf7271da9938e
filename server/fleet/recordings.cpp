#include "server/fleet/recordings.hpp"

#include <unistd.h>

#include "schemas/room_name.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::fleet {
namespace {

constexpr std::chrono::seconds kTimeBetweenSendings{2};

}  // namespace

std::vector<store::RecordingFile> recordings_of(Connection& connection, const std::string& room) {
  std::vector<store::RecordingFile> recordings;
  for (const StoredFile& file : files_of(connection, room, kRecordingKind)) {
    recordings.push_back({file.name, file.bytes, file.written_ms / 1000});
  }
  return recordings;
}

void add_recording(Connection& connection, const std::string& room, const store::Path& folder,
                   const store::RecordingFile& file) {
  StoredFile stored{0, room, file.name, file.bytes, file.modified_at * 1000};
  for (int number = 2; number <= store::kMaxRecordingsInASecond; ++number) {
    const std::optional<StoredFile> other =
        find_file(connection, room, kRecordingKind, stored.name);
    if (!other) break;
    if (other->bytes == stored.bytes && other->written_ms == stored.written_ms) return;
    stored.name = store::recording_name(store::time_in_name(file.name), number);
  }
  const Result<replay::Source> content = replay::file_source(folder / file.name);
  if (!content)
    return connection.refuse(concat("has not taken ", file.name, ": ", content.error()));
  add_file(connection, kRecordingKind, stored, *content);
}

RecordingSender::RecordingSender(Postgres& postgres, store::Path folder, uint64_t budget_bytes,
                                 LogLine log)
    : postgres_(postgres),
      folder_(std::move(folder)),
      budget_bytes_(budget_bytes),
      log_(std::move(log)),
      worker_([this] {
        if (std::chrono::steady_clock::now() >= next_sending_) send_all();
        return next_sending_;
      }) {
  worker_.run([] {});  // which starts its thread
}

RecordingSender::~RecordingSender() {
  worker_.run([this] { send_all(); });
}

uint64_t RecordingSender::budget_of(const std::string& room) const {
  return room == kMainRoom ? budget_bytes_ : budget_bytes_ / store::kRecordingsShareOfRoom;
}

store::RecordingOptions RecordingSender::options_for(const std::string& room, LogLine log) {
  const std::lock_guard lock(mutex_);
  open_rooms_.insert(room);
  return {.folder = folder_ / room, .budget_bytes = budget_of(room), .log = std::move(log)};
}

void RecordingSender::on_closed(const std::string& room) {
  const std::lock_guard lock(mutex_);
  open_rooms_.erase(room);
}

void RecordingSender::send_all() {
  Result<> sent;
  for (const store::Path& folder : store::entries_of(folder_)) {
    const std::string room = folder.filename();
    for (const store::RecordingFile& file : store::finished_recordings(folder)) {
      if (sent) sent = send(room, file).map([&] { store::remove_file(folder / file.name); });
    }
    // This fails unless it is empty.
    if (const std::lock_guard lock(mutex_); !open_rooms_.contains(room)) rmdir(folder.c_str());
  }
  if (!sent && !is_failing_)
    log_(concat("recordings wait in ", folder_.string(), ": ", sent.error()));
  is_failing_ = !sent;
  next_sending_ = std::chrono::steady_clock::now() + kTimeBetweenSendings;
}

Result<> RecordingSender::send(const std::string& room, const store::RecordingFile& file) {
  Connection connection = postgres_.open();
  connection.begin();
  // The lock keeps the room from being deleted meanwhile.
  connection.run("SELECT FROM leases WHERE room = $1 FOR KEY SHARE", {room});
  const bool is_wanted =
      room == kMainRoom || !connection.run("SELECT 1 FROM rooms WHERE name = $1", {room}).empty();
  if (is_wanted) add_recording(connection, room, folder_ / room, file);
  if (Result<> stored = connection.commit(); !stored || budget_bytes_ == 0) return stored;

  // If this fails, the next recording makes space for both.
  store::trim_recordings(recordings_of(connection, room), budget_of(room),
                         [&](const std::string& name) {
                           if (const auto old = find_file(connection, room, kRecordingKind, name))
                             remove_file(connection, old->id);
                         });
  trim_files(connection,
             concat("room <> $1 AND kind = '", kRecordingKind, "' AND name ~ '^[0-9_-]+[.]qekr$'"),
             std::string(kMainRoom), budget_bytes_ / store::kRecordingsShareOfAll,
             store::kMaxRecordings);
  return {};
}

}  // namespace qek::fleet
