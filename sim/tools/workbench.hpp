#pragma once

#include <optional>
#include <string_view>

#include "sim/tools/block.hpp"
#include "sim/tools/history.hpp"
#include "sim/tools/request.hpp"

namespace qek {

// Neither is set for a request that changes nothing, such as a copy.
struct Planned {
  std::optional<MapChange> change;
  std::string_view refusal;  // for the author; a string literal
};

// One author's clipboard and undo history. The host keeps one for each identity, and a client one
// to show its own requests at once. Copies are cheap.
class Workbench {
 public:
  // Safe and bounded for any request. apply_change may still refuse the change, and needs a budget
  // of its own.
  Planned plan(const EditRequest& request, const Map& map, WorkBudget& work) const;

  // Call for every request that was not refused, those with no change too.
  void commit(const EditRequest& request, const Map& before, const Map& after);

  // A rollback is one step, whatever its size. Only the host can undo or redo it, and then says so.
  void commit_rollback(uint64_t id);
  void commit_rollback_undone(uint64_t id);
  void commit_rollback_redone(uint64_t id);

  // For when another map is loaded. The clipboard stays, to carry things between maps.
  void forget_history();

  // What it holds on to, as .cmap bytes.
  size_t bytes() const;
  const std::optional<Block>& clipboard() const { return clipboard_; }
  const History& undo_history() const { return undo_; }
  const History& redo_history() const { return redo_; }

 private:
  std::optional<Block> clipboard_;
  History undo_;
  History redo_;
};

// How a paste sets the clipboard down.
Placement placement_of(const Paste& paste);

}  // namespace qek
