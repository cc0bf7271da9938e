#include "server/limits/address_limit.hpp"

namespace qek {

bool AddressLimit::allows(const std::string& address, double now) {
  if (by_address_.size() >= kMaxAddresses && !by_address_.contains(address)) {
    std::erase_if(by_address_, [&](const auto& entry) { return entry.second.is_full(now); });
    if (by_address_.size() >= kMaxAddresses) return false;
  }
  return by_address_.try_emplace(address, fresh_).first->second.allows(now);
}

}  // namespace qek
