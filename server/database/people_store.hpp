#pragma once

#include "server/database/schema.hpp"
#include "server/people/store.hpp"

namespace qek::database {

// `condition` is SQL about the column `identity`, and `parameters` are its own.
std::vector<people::Person> read_people(Connection& connection, std::string_view condition,
                                        std::initializer_list<Parameter> parameters = {});
// Writes the changes, inside a transaction.
void write_people(Connection& connection, const people::Changes& changes);

// People and the audit trail.
class PeopleStore : public people::Store {
 public:
  explicit PeopleStore(Database database) : database_(std::move(database)) {}

  Result<std::vector<people::Person>> load() override;
  Result<> apply(const people::Changes& changes) override;
  Result<std::vector<people::AuditEntry>> read_audit(const people::AuditQuery& query) override;
  Result<> trim_audit(int64_t since, size_t most) override;

 protected:
  Database database_;
};

}  // namespace qek::database
