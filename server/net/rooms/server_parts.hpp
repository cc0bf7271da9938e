#pragma once

#include "server/library/log_line.hpp"
#include "server/net/io/loop.hpp"
#include "server/net/options.hpp"
#include "server/people/registry.hpp"
#include "server/records/book.hpp"
#include "server/store/disk_library.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::net {

// What all rooms share. Any thread may use these, and they outlast every room.
struct ServerParts {
  const ServeOptions& options;
  LogLine log;
  Loop& front;  // another thread may only post to it
  people::Registry& people;
  records::Book& book;
  store::RoomsDisk& disk;
  store::DiskLibrary& library;  // the main room's; another may only publish to it
  library::Worker& publishing;  // waits for that, and then tells the book
};

}  // namespace qek::net
