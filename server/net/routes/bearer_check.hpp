#pragma once

#include <optional>
#include <string>

#include "server/limits/address_limit.hpp"
#include "server/net/protocol/address.hpp"
#include "server/net/protocol/http.hpp"
#include "server/people/registry.hpp"

namespace qek::net {

// What `Authorization: Bearer` carries, percent-decoded.
std::optional<std::string> bearer_of(const Request& request);

// Whether a request comes from an admin: its bearer is the password, or an admin's own token.
class BearerCheck {
 public:
  enum class Verdict : uint8_t { admin, stranger, too_many_guesses };

  BearerCheck(std::string password, people::Registry& people)
      : password_(std::move(password)), people_(people) {}

  bool has_password() const { return !password_.empty(); }
  // If `room` is not empty, its own admin counts too.
  Verdict check(const Request& request, const Address& address, const std::string& room);

 private:
  std::string password_;
  people::Registry& people_;
  AddressLimit guesses_{kGuessLimit};
};

}  // namespace qek::net
