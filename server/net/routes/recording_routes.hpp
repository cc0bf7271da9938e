#pragma once

#include <optional>
#include <string>

#include "server/net/io/connection.hpp"
#include "server/net/rooms/rooms.hpp"
#include "server/net/routes/bearer_check.hpp"

namespace qek::net {

// `/recordings` lists the finished recordings for the viewer, and `/recordings/NAME` is one of
// them. `/recordings/current` is the one that is being written, as far as it has got. They are
// the main room's, unless `?room=` names another. With a password, they are for admins.
class RecordingRoutes {
 public:
  static bool covers(std::string_view path);

  RecordingRoutes(const ServerParts& parts, Rooms& rooms, BearerCheck& bearers)
      : parts_(parts), rooms_(rooms), bearers_(bearers) {}

  Answer answer(const Request& request, const Address& address);

 private:
  Answer find(const std::string& room, const std::string& name);
  std::optional<Response> check_admin(const Request& request, const Address& address,
                                      const std::string& room);

  const ServerParts& parts_;
  Rooms& rooms_;
  BearerCheck& bearers_;
};

}  // namespace qek::net
