#pragma once

#include <optional>

#include "server/records/record.hpp"

namespace qek::records {

// To one course's records.
struct Changes {
  std::string course;
  // Its map is the version of every record here that has moved to a new one.
  std::optional<WholeRecord> added;
  std::vector<Record> updated;
  std::vector<RecordId> removed;
};

// Where records are kept: a database, or memory.
class Store {
 public:
  virtual ~Store() = default;

  virtual Result<std::vector<Record>> list(const std::string& course) = 0;
  // Those that have records, and begin with `prefix`.
  virtual Result<std::vector<std::string>> courses(const std::string& prefix) = 0;
  // Nothing if there is no such record. The map is left out unless it is wanted.
  enum class Want : uint8_t { run, run_and_map };
  virtual Result<std::optional<WholeRecord>> find(RecordId id, Want want) = 0;
  // All or nothing, and safe from a crash once it has returned. It forgets the versions that no
  // record needs any more.
  virtual Result<> apply(const Changes& changes) = 0;
};

}  // namespace qek::records
