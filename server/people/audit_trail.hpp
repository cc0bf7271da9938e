#pragma once

#include <string>
#include <utility>
#include <vector>

#include "server/people/person.hpp"

namespace qek::people {

// The entries that have yet to be stored. Secrets are taken out as they come in.
class AuditTrail {
 public:
  explicit AuditTrail(std::string password) : password_(std::move(password)) {}

  // Sets its serial, and its text from the actor's name and what they did.
  void add(AuditEntry entry, std::string_view name, std::string_view record);
  std::vector<AuditEntry> take() { return std::exchange(waiting_, {}); }
  // For those that could not be stored.
  void put_back(std::vector<AuditEntry> entries);

 private:
  std::string password_;
  std::vector<AuditEntry> waiting_;
  int64_t last_serial_ = 0;
};

}  // namespace qek::people
