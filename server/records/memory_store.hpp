#pragma once

#include <functional>
#include <map>

#include "server/records/store.hpp"

namespace qek::records {

// For offline play and tests.
class MemoryStore final : public Store {
 public:
  // As if an earlier visit had left it.
  void add(WholeRecord whole) { records_[whole.record.id] = std::move(whole); }

  Result<std::vector<Record>> list(const std::string& course) override;
  Result<std::vector<std::string>> courses(const std::string& prefix) override;
  Result<std::optional<WholeRecord>> find(RecordId id, Want want) override;
  Result<> apply(const Changes& changes) override;

  // Asked before each change; an error refuses it with that reason.
  std::function<Result<>(const Changes&)> on_change;

 private:
  std::map<RecordId, WholeRecord> records_;
};

}  // namespace qek::records
