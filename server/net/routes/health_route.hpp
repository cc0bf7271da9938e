#pragma once

#include <vector>

#include "server/net/io/connection.hpp"
#include "server/net/rooms/rooms.hpp"

namespace qek::net {

// `/healthz` says `ok` only once a room's thread has, so that it fails when the game hangs.
class HealthRoute {
 public:
  HealthRoute(Loop& loop, Rooms& rooms) : rooms_(rooms), patience_(loop) {}

  Answer answer();

 private:
  void ask(RoomThread& room);
  void answer_all(const Response& response);

  Rooms& rooms_;
  Timer patience_;
  Clock::time_point healthy_until_;
  bool is_asking_ = false;
  std::vector<LaterResponse::Respond> waiting_;  // empty while asking, once patience has run out
};

}  // namespace qek::net
