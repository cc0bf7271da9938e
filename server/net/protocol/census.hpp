#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/net/protocol/address.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

inline constexpr int kMaxConnectionsPerAddress = 32;

// Counts the connections from each address, loopback aside.
class Census {
 public:
  // Counts the connection under this address and no other, or refuses it.
  std::optional<Response> enter(const void* connection, const Address& address);
  void leave(const void* connection);

 private:
  std::map<std::string, int> counts_;
  std::map<const void*, std::string> households_;
};

}  // namespace qek::net
