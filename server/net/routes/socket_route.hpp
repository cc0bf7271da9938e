#pragma once

#include <string>

#include "server/net/io/channel_set.hpp"
#include "server/net/io/connection.hpp"
#include "server/net/rooms/rooms.hpp"
#include "server/net/routes/admin_wait.hpp"
#include "server/net/routes/bearer_check.hpp"

namespace qek::net {

// `/ws`: takes a client's socket to its room, or tells it why not.
class SocketRoute {
 public:
  SocketRoute(const ServerParts& parts, Rooms& rooms, BearerCheck& bearers);

  Answer answer(const Request& request, const Address& address);

  // Those that no room heard of.
  uint64_t refused_joins() const { return refused_joins_; }

 private:
  struct Applicant {
    std::string room;
    std::optional<rooms::NewRoom> creates;
    Arrival arrival;
    bool is_on_loopback = false;
    bool is_admin = false;
  };

  void enter(const Applicant& applicant, const SharedHandover& socket);
  void enter_if_admin(Applicant applicant, const SharedHandover& socket,
                      const rooms::Refusal& otherwise);
  void refuse(const SharedHandover& socket, const rooms::Refusal& refusal);

  Loop& loop_;
  Rooms& rooms_;
  BearerCheck& bearers_;
  AdminWait admin_wait_;
  ChannelSet refused_;
  uint64_t refused_joins_ = 0;
};

}  // namespace qek::net
