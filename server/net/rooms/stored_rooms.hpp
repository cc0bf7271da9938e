#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/database/room_store.hpp"
#include "server/net/rooms/server_parts.hpp"
#include "server/rooms/store.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {

// Rooms' rows in the database, on a thread of their own, and all else that goes when a room does.
// Destroying it finishes every write.
class StoredRooms final : public rooms::Store {
 public:
  using Rows = Result<std::vector<rooms::Row>>;

  explicit StoredRooms(const ServerParts& parts)
      : parts_(parts), database_(store::Path(parts.options.maps)) {}

  // Waits for the disk.
  Rows read_now() const;
  void read(std::function<void(const Rows&)> done);

  void put(const rooms::Row& row, rooms::Done done) override;
  void erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) override;

 private:
  // Rows that come while one transaction is under way share the next.
  struct Batch {
    std::map<std::string, rooms::Row> rows;
    std::vector<rooms::Done> waiting;
  };

  void write_batch();

  const ServerParts& parts_;
  const database::RoomStore database_;
  std::mutex mutex_;
  Batch batch_;
  bool is_failing_ = false;     // the worker's own
  store::ThreadWorker worker_;  // last, so that it finishes its tasks first
};

}  // namespace qek::net
