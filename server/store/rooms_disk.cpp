#include "server/store/rooms_disk.hpp"

#include "schemas/room_name.hpp"
#include "server/store/clock.hpp"

namespace qek::store {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kTimeBetweenMeasurings{10};

// In whole blocks, as a disk counts.
uint64_t bytes_under(const Path& folder) {
  constexpr uint64_t kBlockBytes = 4096;
  uint64_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const uint64_t size = stamp_of(entry->path()).value_or(FileStamp()).size;
    bytes += (size + kBlockBytes - 1) / kBlockBytes * kBlockBytes;
  }
  return bytes;
}

Path folder_of_room(const Path& root, const std::string& room) {
  QEK_ASSERT(is_room_name(room));
  return root / kRoomsFolder / room;
}

}  // namespace

Result<> RoomsDiskOptions::check_budget(uint64_t all_bytes) const {
  if (all_bytes <= budget_bytes) return {};
  return fail("the rooms have filled the ", budget_bytes >> 20,
              " MiB of disk that the server gives them (--rooms-budget)");
}

Result<> RoomsDiskOptions::check_sizes(uint64_t own_bytes, uint64_t all_bytes) const {
  if (own_bytes > room_bytes) {
    return fail("this room has filled the ", room_bytes >> 20,
                " MiB of disk that a room may take; download the map, and go on in a new room");
  }
  return own_bytes > kSmallRoomBytes ? check_budget(all_bytes) : Result<>();
}

RoomsDisk::RoomsDisk(RoomsDiskOptions options)
    : options_(std::move(options)),
      library_(options_.maps),
      recordings_(options_.recordings / kRoomsFolder,
                  options_.recordings_budget_bytes / kRecordingsShareOfAll) {
  for (const Path& path : entries_of(options_.maps / kRoomsFolder)) {
    if (is_room_name(path.filename().string())) rooms_.try_emplace(path.filename());
  }
  measure_closed_rooms();
  if (file_exists(options_.maps / kRoomsFolder / kTrashFolder) ||
      file_exists(options_.recordings / kRoomsFolder / kTrashFolder)) {
    worker_.run([this] { empty_trash(); });
  }
}

Result<> RoomsDisk::check_space_for_another() {
  const std::lock_guard lock(mutex_);
  Result<> fits = options_.check_budget(bytes_);
  if (!fits) measure_again_soon();
  return fits;
}

bool RoomsDisk::has_own_map(const std::string& room) const {
  const std::lock_guard lock(mutex_);
  const auto found = rooms_.find(room);
  return found != rooms_.end() && !found->second.is_being_removed &&
         found->second.usage.has_own_map;
}

std::vector<std::string> RoomsDisk::rooms() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names;
  for (const auto& [name, room] : rooms_) {
    if (!room.is_being_removed) names.push_back(name);
  }
  return names;
}

uint64_t RoomsDisk::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

void RoomsDisk::remove(const std::string& room) {
  const std::lock_guard lock(mutex_);
  Room& known = rooms_[room];
  if (known.is_being_removed) return;
  known.is_being_removed = true;
  if (!known.is_open) worker_.run([this, room] { finish_removal(room); });
}

Path RoomsDisk::maps_folder(const std::string& room) const {
  return folder_of_room(options_.maps, room);
}

Path RoomsDisk::recordings_folder(const std::string& room) const {
  return folder_of_room(options_.recordings, room);
}

RecordingOptions RoomsDisk::recording_options(const std::string& room, LogLine log) {
  return {.folder = recordings_folder(room),
          .budget_bytes = options_.recordings_budget_bytes / kRecordingsShareOfRoom,
          .log = std::move(log),
          .pool = &recordings_};
}

RoomsDisk::Usage RoomsDisk::measure(const std::string& room) const {
  const Result<library::MapNames> names = saved_map_names(maps_folder(room));
  // A folder that cannot be read must not pass for one that has nothing to lose.
  return {bytes_under(maps_folder(room)), !names || !names->empty()};
}

void RoomsDisk::measure_closed_rooms() {
  std::unique_lock lock(mutex_);
  for (const auto& [name, before] : std::map(rooms_)) {
    if (before.is_open) continue;
    lock.unlock();
    const Usage usage = measure(name);
    lock.lock();
    const auto now = rooms_.find(name);
    if (now != rooms_.end() && now->second.opening == before.opening) set_usage(now->second, usage);
  }
}

void RoomsDisk::move_to_trash(const Path& folder) const {
  if (!file_exists(folder)) return;
  const Path trash = folder.parent_path() / kTrashFolder;
  std::error_code error;
  fs::create_directory(trash, error);
  fs::rename(folder, trash / concat(folder.filename().string(), '.', now_ms()), error);
  // A full disk may have no room for the trash.
  if (error) fs::remove_all(folder, error);
  if (error && options_.log) {
    options_.log(concat("cannot delete ", folder.string(), ": ", error.message()));
  }
}

void RoomsDisk::finish_removal(const std::string& room) {
  move_to_trash(maps_folder(room));
  move_to_trash(recordings_folder(room));
  {
    const std::lock_guard lock(mutex_);
    set_usage(rooms_[room], {});
    rooms_.erase(room);
  }
  has_changed_.notify_all();
  empty_trash();
}

void RoomsDisk::empty_trash() const {
  std::error_code ignored;
  for (const Path& root : {options_.maps, options_.recordings}) {
    fs::remove_all(root / kRoomsFolder / kTrashFolder, ignored);
  }
}

void RoomsDisk::set_usage(Room& room, Usage usage) {
  bytes_ = bytes_ - room.usage.bytes + usage.bytes;
  room.usage = usage;
}

// The owner may have made space by hand.
void RoomsDisk::measure_again_soon() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_measuring_) return;
  next_measuring_ = now + kTimeBetweenMeasurings;
  worker_.run([this] { measure_closed_rooms(); });
}

RoomAllowance::RoomAllowance(RoomsDisk& disk, std::string room)
    : disk_(disk), room_(std::move(room)) {
  std::unique_lock lock(disk_.mutex_);
  disk_.has_changed_.wait(lock, [&] {
    const RoomsDisk::Room& earlier = disk_.rooms_[room_];
    return !earlier.is_open && !earlier.is_being_removed;
  });
  disk_.rooms_[room_].is_open = true;
  disk_.rooms_[room_].opening = ++disk_.openings_;
}

RoomAllowance::~RoomAllowance() {
  measure();
  const std::lock_guard lock(disk_.mutex_);
  RoomsDisk::Room& room = disk_.rooms_[room_];
  room.is_open = false;
  if (room.is_being_removed)
    disk_.worker_.run([&disk = disk_, name = room_] { disk.finish_removal(name); });
  disk_.has_changed_.notify_all();
}

Result<> RoomAllowance::take(uint64_t bytes) {
  if (try_to_take(bytes)) return {};
  measure();  // estimates alone refuse nothing
  return try_to_take(bytes);
}

Result<> RoomAllowance::try_to_take(uint64_t bytes) {
  const std::lock_guard lock(disk_.mutex_);
  RoomsDisk::Room& room = disk_.rooms_[room_];
  const uint64_t own = room.usage.bytes + bytes;
  if (Result<> fits = disk_.options_.check_sizes(own, disk_.bytes_ + bytes); !fits) {
    disk_.measure_again_soon();
    return fits;
  }
  disk_.set_usage(room, {own, room.usage.has_own_map});
  return {};
}

void RoomAllowance::measure() {
  const std::lock_guard measuring(measuring_);
  const RoomsDisk::Usage usage = disk_.measure(room_);
  const std::lock_guard lock(disk_.mutex_);
  disk_.set_usage(disk_.rooms_[room_], usage);
}

}  // namespace qek::store
