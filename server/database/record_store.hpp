#pragma once

#include "server/database/schema.hpp"
#include "server/records/store.hpp"

namespace qek::database {

// Writes the changes, inside a transaction.
void write_records(Connection& connection, const records::Changes& changes);

class RecordStore : public records::Store {
 public:
  explicit RecordStore(Database database) : database_(std::move(database)) {}

  Result<std::vector<records::Record>> list(const std::string& course) override;
  Result<std::vector<std::string>> courses(const std::string& prefix) override;
  Result<std::optional<records::WholeRecord>> find(records::RecordId id, Want want) override;
  Result<> apply(const records::Changes& changes) override;

 protected:
  Database database_;
};

}  // namespace qek::database
