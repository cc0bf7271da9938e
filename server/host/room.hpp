#pragma once

#include <string>

#include "schemas/room_name.hpp"
#include "server/library/map_library.hpp"

namespace qek::host {

struct RoomFacts {
  std::string name{kMainRoom};  // in lower case
  bool is_listed = true;
  int kept_days = 0;  // after its last visit; 0 for ever
  bool may_anyone_create_rooms = false;
};

// What a host asks of the server whose room it is. No call blocks, the host has checked the
// privilege, and each reply is an answer for the console.
class RoomServices {
 public:
  using Answer = library::Reply<std::string>;
  virtual ~RoomServices() = default;

  virtual RoomFacts facts() = 0;
  virtual Answer set_listed(bool is_listed) = 0;
  // Saves the map in the library, where every room can load it.
  virtual Answer publish(std::string name, Map map) = 0;
  virtual Answer list_rooms(bool with_unlisted) = 0;
  // Sends its players away, and deletes its maps and recordings. It may be this room.
  virtual Answer delete_room(std::string name) = 0;
};

}  // namespace qek::host
