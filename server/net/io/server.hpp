#pragma once

#include <map>
#include <set>

#include "server/net/io/connection.hpp"
#include "server/net/protocol/census.hpp"
#include "server/net/protocol/gate.hpp"

namespace qek::net {

// Accepts connections within the limits, and has their requests answered. It knows no game.
class Server {
 public:
  using Router = std::function<Answer(const Request&, const Visitor&)>;

  Server(Loop& loop, Listener listener, std::vector<Network> trusted_proxies, Router router,
         size_t max_connections, int max_connections_per_address = kDefaultConnectionsPerAddress);

  // Stops listening, and ends the connections that have not been handed over.
  void shut_down();

  // WebSockets count, wherever they are.
  size_t connections() const { return connections_.size(); }
  const ConnectionCounters& counters() const { return owner_.counters; }

 private:
  void accept(Socket socket);
  std::optional<Response> admit(const Connection& connection);
  Answer answer(Connection& connection, const Request& request);
  std::optional<Response> count(const Connection& connection, const Address& address);
  void remove(Connection& connection);

  Loop& loop_;
  std::optional<Listener> listener_;
  std::vector<Network> trusted_proxies_;
  Router router_;
  size_t max_connections_;
  Connection::Owner owner_;
  Census census_;
  std::map<const Connection*, std::shared_ptr<Connection>> connections_;
  std::set<const Connection*> turned_away_;  // but still being told why
};

}  // namespace qek::net
