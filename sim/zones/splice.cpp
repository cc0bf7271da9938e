#include "sim/zones/splice.hpp"

#include <algorithm>

namespace qek {

SpliceZones splice_between(const std::vector<Zone>& before, const std::vector<Zone>& after) {
  const auto [old_first, new_first] =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [old_last, new_last] = std::mismatch(before.rbegin(), std::reverse_iterator(old_first),
                                                  after.rbegin(), std::reverse_iterator(new_first));
  return {static_cast<uint16_t>(old_first - before.begin()),
          static_cast<uint16_t>(old_last.base() - old_first),
          {new_first, new_last.base()}};
}

std::vector<Zone> with_same_difference(std::vector<Zone> now, const std::vector<Zone>& before,
                                       const std::vector<Zone>& after) {
  if (now == before) return after;
  const SpliceZones splice = splice_between(before, after);
  const auto removed = before.begin() + splice.index;
  // Checkpoints count in order, so what is added goes where it was among the others.
  auto place = now.begin() + std::min<std::ptrdiff_t>(splice.index, std::ssize(now));
  if (splice.removed > 0) {
    place = std::search(now.begin(), now.end(), removed, removed + splice.removed);
    if (place == now.end()) return now;  // someone else has changed it since
    place = now.erase(place, place + splice.removed);
  } else if (splice.index > 0) {
    const auto previous = std::find(now.begin(), now.end(), *(removed - 1));
    if (previous != now.end()) place = previous + 1;
  }
  if (now.size() + splice.added.size() <= kMaxZones) {
    now.insert(place, splice.added.begin(), splice.added.end());
  }
  return now;
}

}  // namespace qek
