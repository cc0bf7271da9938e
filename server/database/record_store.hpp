#pragma once

#include "server/records/store.hpp"
#include "server/store/files.hpp"

namespace qek::database {

// Records in the maps folder's database, which the first one creates. It opens the file for each
// request, and so follows a folder that is replaced while the server runs.
class RecordStore final : public records::Store {
 public:
  explicit RecordStore(store::Path folder) : folder_(std::move(folder)) {}

  Result<std::vector<records::Record>> list(const std::string& course) override;
  Result<std::vector<std::string>> courses(const std::string& prefix) override;
  Result<std::optional<records::WholeRecord>> find(records::RecordId id, Want want) override;
  Result<> apply(const records::Changes& changes) override;

 private:
  store::Path folder_;
};

}  // namespace qek::database
