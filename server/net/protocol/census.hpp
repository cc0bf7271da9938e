#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/limits/address_limit.hpp"
#include "server/net/protocol/address.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

inline constexpr int kMaxConnectionsPerAddress = 32;
inline constexpr int kRequestsPerSecond = 100;
// Enough for a room full of players behind one address to load the page at once.
inline constexpr int kRequestBurst = 2000;

// Counts the connections and the requests from each address, loopback aside.
class Census {
 public:
  // Counts one request, and its connection under this address and no other, or refuses it. A new
  // connection counts as a request too, so that a flood is refused before any of it is read.
  std::optional<Response> enter(const void* connection, const Address& address, double now);
  void leave(const void* connection);

 private:
  std::map<std::string, int> counts_;
  std::map<const void*, std::string> households_;
  AddressLimit requests_{{kRequestsPerSecond, kRequestBurst}};
};

}  // namespace qek::net
