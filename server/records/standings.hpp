#pragma once

#include "server/records/record.hpp"

namespace qek::records {

struct StageBest {
  std::string name;
  uint32_t milliseconds = 0;

  bool operator==(const StageBest&) const = default;
};

// A course's board. Both lists are best first, and have an identity at most once.
struct Standings {
  std::vector<Record> ranked;
  std::vector<Record> set_aside;  // those that would lead their player's ranked one, if any
  std::vector<StageBest> stages;  // over every record that stands

  // From 1. It is 0 for an identity that has no place.
  size_t rank_of(const std::string& identity) const;
  // Whether this would be the identity's new best.
  bool is_improved_by(const std::string& identity, uint32_t milliseconds) const;

  bool operator==(const Standings&) const = default;
};

Standings standings_of(std::vector<Record> records);

}  // namespace qek::records
