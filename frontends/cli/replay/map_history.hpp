#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replay/author_filter.hpp"
#include "schemas/result.hpp"
#include "sim/map.hpp"

// The changes to a map, read alike from edit logs and from a recording.
namespace qek::cli {

struct PastEdit {
  uint32_t number = 0;  // from 1
  std::string when;     // a time or a tick
  std::string author;
  replay::EditOrigin origin;  // a recording gives only an identity, which is the player's id
  MapChange change;
  Map result;
  uint32_t visit = 0;  // in a recording, tells apart those who have had the same id
};

struct HistoryVisitor {
  // At the start, and whenever a recording loads another map.
  std::function<void(const Map&)> on_map;
  std::function<void(const PastEdit&)> on_edit;
};

// Where to stop. With neither, at the end.
struct Moment {
  std::optional<int> edit;
  std::optional<int> tick;
};

// `files` are one recording, or one map's edit logs from oldest to newest. The result is empty, or
// says where the history stopped agreeing with its own hashes.
Result<std::string> walk_history(const std::vector<std::string>& files, Moment until,
                                 const HistoryVisitor& visitor);

}  // namespace qek::cli
