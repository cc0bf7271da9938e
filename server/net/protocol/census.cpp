#include "server/net/protocol/census.hpp"

namespace qek::net {

bool Census::is_full(const void* connection, const Address& address) const {
  const auto count = counts_.find(household(address));
  return count != counts_.end() && count->second == max_connections_ &&
         !is_from(connection, address);
}

bool Census::is_from(const void* connection, const Address& address) const {
  const auto entry = households_.find(connection);
  return entry != households_.end() && entry->second == household(address);
}

std::optional<Response> Census::enter(const void* connection, const Address& address, double now) {
  leave(connection);
  if (is_loopback(address)) return std::nullopt;
  const std::string name = household(address);
  if (!requests_.allows(name, now)) {
    return text_response(
        Status::too_many_requests,
        concat("Your address may make ", kRequestsPerSecond, " requests a second."));
  }
  if (counts_[name] == max_connections_) {
    return text_response(Status::too_many_requests, concat("Your address has ", max_connections_,
                                                           " connections to this server already."));
  }
  ++counts_[name];
  households_[connection] = name;
  return std::nullopt;
}

void Census::leave(const void* connection) {
  const auto entry = households_.extract(connection);
  if (entry && --counts_[entry.mapped()] == 0) counts_.erase(entry.mapped());
}

}  // namespace qek::net
