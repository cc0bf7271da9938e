#pragma once

#include "server/net/arena.hpp"
#include "server/net/io/server.hpp"
#include "server/net/options.hpp"
#include "server/net/record_routes.hpp"
#include "server/net/recording_routes.hpp"
#include "server/net/site.hpp"

namespace qek::net {

// Sends each request to the part that answers it, once the gate has let it in.
class GameServer {
 public:
  GameServer(Loop& loop, Listener listener, Gate gate, Arena& arena, records::Book& book,
             const ServeOptions& options);

  // `done` follows when the players have been told and the match has come to rest.
  void shut_down(Callback done);

 private:
  Answer route(const Request& request, const Visitor& visitor);
  Answer open_socket(const Request& request, const Visitor& visitor);
  Answer serve_page(const Request& request);

  Loop& loop_;
  Gate gate_;
  Arena& arena_;
  std::shared_ptr<Site> site_;  // shared with the background thread
  RecordingRoutes recordings_;
  RecordRoutes records_;
  Server server_;
};

}  // namespace qek::net
