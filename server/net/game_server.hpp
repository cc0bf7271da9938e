#pragma once

#include <memory>
#include <string>

#include "server/net/io/server.hpp"
#include "server/net/rooms/rooms.hpp"
#include "server/net/routes/health_route.hpp"
#include "server/net/routes/record_routes.hpp"
#include "server/net/routes/recording_routes.hpp"
#include "server/net/routes/site.hpp"
#include "server/net/routes/socket_route.hpp"

namespace qek::net {

// Sends each request to the part that answers it, once the gate has let it in.
class GameServer {
 public:
  GameServer(const ServerParts& parts, Rooms& rooms, Listener listener, Gate gate,
             size_t max_connections);

  // Takes no more requests. The rooms see to their own clients.
  void shut_down() { server_.shut_down(); }

 private:
  Answer route(const Request& request, const Visitor& visitor);
  Answer serve_page(const Request& request);
  Answer serve_metrics();
  Response list_rooms() const;

  Loop& loop_;
  Rooms& rooms_;
  Gate gate_;
  std::shared_ptr<Site> site_;  // shared with the background thread
  BearerCheck bearers_;
  HealthRoute health_;
  SocketRoute sockets_;
  RecordingRoutes recordings_;
  RecordRoutes records_;
  Server server_;
};

}  // namespace qek::net
