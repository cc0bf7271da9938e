#pragma once

#include "server/library/log_line.hpp"
#include "server/net/io/loop.hpp"
#include "server/net/options.hpp"
#include "server/net/rooms/storage.hpp"
#include "server/people/registry.hpp"
#include "server/records/book.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::net {

struct FleetParts;
class Sidecar;

// What all rooms share. Any thread may use these, and they outlast every room.
struct ServerParts {
  const ServeOptions& options;
  LogLine log;
  Loop& front;  // another thread may only post to it
  people::Registry& people;
  records::Book& book;
  Storage& storage;
  library::Worker& publishing;  // waits for a map to be published, and then tells the book
  Sidecar* sidecar = nullptr;   // under Agones
  // A server has one of these two.
  store::RoomsDisk* disk = nullptr;
  const FleetParts* fleet = nullptr;

  // In a fleet even the main room sleeps, or one server could never be removed.
  bool is_always_open(const std::string& room) const {
    return room == kMainRoom && fleet == nullptr;
  }
};

}  // namespace qek::net
