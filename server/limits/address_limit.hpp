#pragma once

#include <map>
#include <string>

#include "server/limits/rate_limit.hpp"

namespace qek {

// For guessing the admin password, in the console or over HTTP.
inline constexpr int kSecondsPerGuess = 10;
inline constexpr RateLimit kGuessLimit{1.0 / kSecondsPerGuess, 5};

// The same rate limit for each address.
class AddressLimit {
 public:
  // While this many are short of a full allowance, any other must wait. That bounds both the table
  // and what can be done from many addresses at once.
  static constexpr size_t kMaxAddresses = 4096;

  explicit AddressLimit(RateLimit each) : fresh_(each) {}

  bool allows(const std::string& address, double now);
  // Takes back what `allows` has just spent.
  void refund(const std::string& address) { by_address_.at(address).refund(); }

 private:
  RateLimit fresh_;
  std::map<std::string, RateLimit> by_address_;
};

}  // namespace qek
