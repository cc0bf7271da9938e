#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/limits/address_limit.hpp"
#include "server/net/protocol/address.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

// A browser opens six to load the page, and one to play. This lets a class in at once.
inline constexpr int kDefaultConnectionsPerAddress = 320;
inline constexpr int kRequestsPerSecond = 100;
// Enough for a room full of players behind one address to load the page at once.
inline constexpr int kRequestBurst = 2000;

// Counts the connections and the requests from each address, loopback aside.
class Census {
 public:
  explicit Census(int max_connections_per_address = kDefaultConnectionsPerAddress)
      : max_connections_(max_connections_per_address) {}

  // Whether that address has as many connections as it may, besides this one.
  bool is_full(const void* connection, const Address& address) const;
  bool is_from(const void* connection, const Address& address) const;

  // Counts one request, and its connection under this address and no other, or refuses it. A new
  // connection counts as a request too, so that a flood is refused before any of it is read.
  std::optional<Response> enter(const void* connection, const Address& address, double now);
  void leave(const void* connection);

 private:
  int max_connections_;
  std::map<std::string, int> counts_;
  std::map<const void*, std::string> households_;
  AddressLimit requests_{{kRequestsPerSecond, kRequestBurst}};
};

}  // namespace qek::net
