#include "server/net/rooms/stored_rooms.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace qek::net {
namespace {

// In Unix seconds.
int64_t last_write_in(const store::Path& folder) {
  int64_t latest = 0;
  for (const store::Path& path : store::entries_of(folder)) {
    struct stat status {};
    if (stat(path.c_str(), &status) == 0) latest = std::max<int64_t>(latest, status.st_mtime);
  }
  return latest;
}

}  // namespace

// A server that was killed may have written an edit and not the row, so the folder decides.
StoredRooms::Rows StoredRooms::read_now() const {
  Rows rows = database_.list();
  if (!rows) return rows;
  for (rooms::Row& row : *rows) {
    row.is_edited = parts_.disk->has_own_map(row.name);
    if (!row.is_edited) continue;
    row.visited_at = std::max(row.visited_at, last_write_in(parts_.disk->maps_folder(row.name)));
  }
  return rows;
}

void StoredRooms::read(std::function<void(const Rows&)> done) {
  worker_.run([this, done = std::move(done)] {
    parts_.front.post([done, rows = read_now()] { done(rows); });
  });
}

void StoredRooms::put(const rooms::Row& row, rooms::Done done) {
  const std::lock_guard lock(mutex_);
  if (batch_.rows.empty()) worker_.run([this] { write_batch(); });
  batch_.rows[row.name] = row;
  if (done) batch_.waiting.push_back(std::move(done));
}

void StoredRooms::write_batch() {
  std::unique_lock lock(mutex_);
  Batch batch = std::exchange(batch_, {});
  lock.unlock();
  std::vector<rooms::Row> rows;
  rows.reserve(batch.rows.size());
  for (auto& [name, row] : batch.rows) rows.push_back(std::move(row));
  const Result<> written = database_.put(rows);
  if (!written && !is_failing_) parts_.log("cannot store the rooms: " + written.error());
  is_failing_ = !written;
  for (rooms::Done& done : batch.waiting) {
    parts_.front.post([done = std::move(done), written] { done(written); });
  }
}

void StoredRooms::erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) {
  parts_.people.forget_room(name);
  if (erasure == rooms::Erasure::everything || !parts_.disk->has_own_map(name)) {
    parts_.book.forget_room(name);
    parts_.disk->remove(name);
  }
  worker_.run([this, name, done = std::move(done)] {
    parts_.front.post([done, removed = database_.remove(name)] { done(removed); });
  });
}

}  // namespace qek::net
