#include "replay/author_filter.hpp"

#include <algorithm>
#include <set>

#include "sim/tools/transition.hpp"
#include "sim/world/split.hpp"

namespace qek::replay {
namespace {

// Otherwise someone who rolls back their own edits twice would have them all back.
bool can_be_taken_out(const EditOrigin& edit) {
  return !edit.tag || !edit.tag->rollback.is_about(edit.identity);
}

bool takes_out(const Rollback& rollback, const EditOrigin& edit) {
  return rollback.is_about(edit.identity) && rollback.first <= edit.place &&
         edit.place <= rollback.last && can_be_taken_out(edit);
}

bool is_taken_out(const EditOrigin& edit, const std::vector<RollbackTag>& standing) {
  return std::any_of(standing.begin(), standing.end(),
                     [&](const RollbackTag& tag) { return takes_out(tag.rollback, edit); });
}

// From the newest back, since a rollback may itself have been taken out by a later one.
std::vector<RollbackTag> standing_rollbacks(const std::vector<EditOrigin>& tagged,
                                            const std::function<bool(size_t)>& is_left_out) {
  std::vector<RollbackTag> standing;
  std::set<uint64_t> seen;
  for (size_t index = tagged.size(); index-- > 0;) {
    const EditOrigin& edit = tagged[index];
    if ((is_left_out(index) && can_be_taken_out(edit)) || is_taken_out(edit, standing)) continue;
    const bool is_last_word = seen.insert(edit.tag->rollback.id).second;
    if (is_last_word && edit.tag->direction == RollbackDirection::take_out) {
      standing.push_back(*edit.tag);
    }
  }
  return standing;
}

// `actual`, with `without` in its place wherever that differs from `with`.
Node overlaid(const Node& actual, const Node& with, const Node& without) {
  if (with == without) return actual;
  if (actual == with || actual == without || differ_throughout(with, without)) return without;
  if (actual.type() == NodeType::deformed) return actual;
  Node::Children children;
  for (int i = 0; i < 8; ++i) {
    children[i] = overlaid(part_of(actual, i), part_of(with, i), part_of(without, i));
  }
  return Node::subdivided(std::move(children));
}

}  // namespace

AuthorFilter::AuthorFilter(const Map& base, const std::vector<EditOrigin>& tagged,
                           const std::function<bool(size_t)>& is_chosen)
    : actual_(base),
      with_chosen_{EditFilter(base), standing_rollbacks(tagged, [](size_t) { return false; })},
      without_chosen_{EditFilter(base), standing_rollbacks(tagged, is_chosen)} {}

AuthorFilter::Fate AuthorFilter::add(const EditOrigin& origin, bool is_chosen,
                                     const MapChange& change, const Map& after) {
  if (!first_place_) first_place_ = origin.place;
  is_chosen = is_chosen && can_be_taken_out(origin);
  // Leaving out the edits that a rollback took out does its work over again, so its own changes are
  // not needed. They are, if some of those edits came before the base.
  const bool is_redone = origin.tag && origin.tag->rollback.first >= *first_place_;
  const auto add_to = [&](Version& version, bool is_left_out) {
    if (is_left_out || is_redone) return version.filter.leave_out(after);
    version.filter.keep(origin.identity, change, after);
  };
  add_to(with_chosen_, !is_chosen && is_taken_out(origin, with_chosen_.standing));
  add_to(without_chosen_, is_chosen || is_taken_out(origin, without_chosen_.standing));
  actual_ = after;

  if (!is_chosen) return Fate::kept;
  const std::vector<RollbackTag>& standing = with_chosen_.standing;
  const bool was_out = std::any_of(standing.begin(), standing.end(), [&](const RollbackTag& tag) {
    return tag.is_end && takes_out(tag.rollback, origin);
  });
  return was_out ? Fate::was_out : Fate::taken_out;
}

void AuthorFilter::forget_old_steps() {
  with_chosen_.filter.forget_old_steps();
  without_chosen_.filter.forget_old_steps();
}

Map AuthorFilter::map() const {
  const Map& with = with_chosen_.filter.map();
  const Map& without = without_chosen_.filter.map();
  Map result = with_settings_changed(actual_, with, without);
  result.world = overlaid(actual_.world, with.world, without.world);
  return result;
}

}  // namespace qek::replay
