#pragma once

#include <optional>
#include <string>

#include "schemas/rollback_tag.hpp"
#include "server/library/map_library.hpp"

namespace qek::host {

inline constexpr std::string_view kNoHistory = "no history of edits is kept here";

// Takes one author's edits out of the map.
struct RollbackJob {
  std::optional<uint64_t> author;  // an identity; with none, whoever has edited under `name`
  std::string name;
  std::optional<double> minutes;  // only the edits of so many minutes back
};

// Puts back what the map's last rollback took out.
struct UndoRollbackJob {};

struct LastChange {
  library::Author author;
  int64_t time_ms = 0;  // since 1970, UTC
  int64_t seconds_ago = 0;
};

// What a rollback, or the undoing of one, has to do.
struct RollbackPlan {
  Map from;  // as the log ended when the plan was made
  Map to;
  RollbackTag tag;     // for its changes. With no edits in it, there is nothing to do
  std::string remark;  // to follow the answer; it starts with its own punctuation
};

// The past of a room's maps, as their edit logs have it. No call blocks, and each sees every change
// that the library had written when it was made. server/history implements it.
class MapHistory {
 public:
  virtual ~MapHistory() = default;

  // Nothing if nobody has changed the cell at `point`, as far back as the history goes.
  virtual library::Reply<std::optional<LastChange>> blame(std::string map, IVec3 point) = 0;
  virtual library::Reply<RollbackPlan> plan_rollback(std::string map, RollbackJob job) = 0;
  // Undoes a rollback, or redoes one that was undone. With no id, it is the map's last.
  virtual library::Reply<RollbackPlan> plan_reversal(std::string map, std::optional<uint64_t> id,
                                                     RollbackDirection direction) = 0;
};

}  // namespace qek::host
