#include "server/net/io/server.hpp"

#include "server/net/io/descriptors.hpp"

namespace qek::net {

Server::Server(Loop& loop, Listener listener, std::vector<Network> trusted_proxies, Router router,
               size_t max_connections, int max_connections_per_address)
    : loop_(loop),
      listener_(std::move(listener)),
      trusted_proxies_(std::move(trusted_proxies)),
      router_(std::move(router)),
      max_connections_(max_connections),
      census_(max_connections_per_address) {
  owner_.answer = [this](Connection& from, const Request& request) {
    return answer(from, request);
  };
  owner_.ended = [this](Connection& connection) { remove(connection); };
  listener_->accept([this](Socket socket) { accept(std::move(socket)); });
}

void Server::shut_down() {
  listener_.reset();
  for (const auto& [key, connection] : connections_) connection->abort();
}

void Server::accept(Socket socket) {
  const auto connection = std::make_shared<Connection>(loop_, std::move(socket), owner_);
  auto refusal = admit(*connection);
  connections_[connection.get()] = connection;
  if (!refusal) return connection->await_request();
  connection->refuse(std::move(*refusal));
  turned_away_.insert(connection.get());
  if (turned_away_.size() > kMaxTurnedAway) remove(*connection);
}

std::optional<Response> Server::admit(const Connection& connection) {
  if (connections_.size() - turned_away_.size() >= max_connections_) {
    return text_response(Status::unavailable, "This server has too many connections. Try later.");
  }
  // A proxy's connections are counted when a request says whose they are.
  if (is_among(trusted_proxies_, connection.peer())) return std::nullopt;
  return count(connection, connection.peer());
}

Answer Server::answer(Connection& connection, const Request& request) {
  const Visitor visitor = identify_visitor(connection.peer(), request.headers, trusted_proxies_);
  if (auto refusal = count(connection, visitor.address)) {
    return std::move(*refusal);
  }
  return router_(request, visitor);
}

// A browser keeps connections open in case it needs them, and those must not keep a neighbour out.
std::optional<Response> Server::count(const Connection& connection, const Address& address) {
  if (census_.is_full(&connection, address)) {
    for (const auto& [key, other] : connections_) {
      if (!other->is_idle() || !census_.is_from(key, address)) continue;
      census_.leave(key);
      other->abort();
      break;
    }
  }
  return census_.enter(&connection, address, clock_seconds());
}

void Server::remove(Connection& connection) {
  census_.leave(&connection);
  turned_away_.erase(&connection);
  connections_.erase(&connection);
}

}  // namespace qek::net
