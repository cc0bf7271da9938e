#pragma once

#include <functional>
#include <map>

#include "server/people/store.hpp"

namespace qek::people {

// For offline play, bot matches and tests.
class MemoryStore final : public Store {
 public:
  Result<std::vector<Person>> load() override;
  Result<> apply(const Changes& changes) override;
  Result<std::vector<AuditEntry>> read_audit(const AuditQuery& query) override;
  Result<> trim_audit(int64_t since, size_t most) override;

  // Asked before each change; an error refuses it with that reason.
  std::function<Result<>(const Changes&)> on_change;

 private:
  std::map<std::string, Person> people_;
  std::vector<AuditEntry> audit_;  // the oldest first
};

}  // namespace qek::people
