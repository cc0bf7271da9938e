#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

// What an edit log says about the changes that a rollback makes. Without it, a later rollback would
// take them for the admin's own building, and would not know which edits are already out.
namespace qek {

// Where an edit stands in a map's chain of logs. Later ones compare greater.
struct EditPlace {
  int64_t log_ms = 0;   // the time of its log's base
  uint32_t number = 0;  // in that log, from 1

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0 that this generates
  auto operator<=>(const EditPlace&) const = default;
};

// It takes out the edits that these authors made, from `first` to `last`.
struct Rollback {
  uint64_t id = 0;                // never 0
  std::vector<uint64_t> authors;  // identities, in ascending order
  EditPlace first;
  EditPlace last;
  std::string name;    // the author's, for messages
  uint32_t edits = 0;  // how many of those were not out already

  bool is_about(uint64_t author) const {
    return std::binary_search(authors.begin(), authors.end(), author);
  }
  bool operator==(const Rollback&) const = default;
};

enum class RollbackDirection : uint8_t { take_out, put_back };

struct RollbackTag {
  Rollback rollback;
  RollbackDirection direction = RollbackDirection::take_out;
  // Set on an empty patch, which follows the last real change in this direction.
  bool is_end = false;

  bool operator==(const RollbackTag&) const = default;
};

}  // namespace qek
