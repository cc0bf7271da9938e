#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "replay/edit_filter.hpp"
#include "schemas/rollback_tag.hpp"

namespace qek::replay {

// Who made an edit, when, and whether as part of a rollback.
struct EditOrigin {
  EditPlace place;
  uint64_t identity = 0;
  int64_t time_ms = 0;
  std::optional<RollbackTag> tag;
};

// The rule for taking chosen edits out of a map, in a history that may hold earlier rollbacks.
//
// What those took out stays out, also where it lay under a chosen edit. A rollback that a chosen
// author made is one of their edits. The map changes only where the chosen edits have an effect.
class AuthorFilter {
 public:
  // `tagged` are the history's edits that have a tag, in order. One of a run of like ones will do.
  // `is_chosen` is asked about those, by their index.
  AuthorFilter(const Map& base, const std::vector<EditOrigin>& tagged,
               const std::function<bool(size_t)>& is_chosen);

  enum class Fate : uint8_t { kept, taken_out, was_out };
  // Takes each edit in order. `after` is the map that the change really gave.
  Fate add(const EditOrigin& origin, bool is_chosen, const MapChange& change, const Map& after);
  // See EditFilter::forget_old_steps.
  void forget_old_steps();

  // The map at the end of the history, without the chosen edits.
  Map map() const;

 private:
  // One of the two histories that are compared.
  struct Version {
    EditFilter filter;
    std::vector<RollbackTag> standing;  // the last tag of each rollback that was not undone
  };

  Map actual_;
  Version with_chosen_;
  Version without_chosen_;
  std::optional<EditPlace> first_place_;
};

}  // namespace qek::replay
