#pragma once

#include "server/people/store.hpp"
#include "server/store/files.hpp"

namespace qek::database {

// People and the audit trail in the maps folder's database, which the first change creates.
class PeopleStore final : public people::Store {
 public:
  explicit PeopleStore(store::Path folder) : folder_(std::move(folder)) {}

  Result<std::vector<people::Person>> load() override;
  Result<> apply(const people::Changes& changes) override;
  Result<std::vector<people::AuditEntry>> read_audit(const people::AuditQuery& query) override;
  Result<> trim_audit(int64_t since, size_t most) override;

 private:
  store::Path folder_;
};

}  // namespace qek::database
