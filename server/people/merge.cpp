#include "server/people/merge.hpp"

#include <algorithm>
#include <functional>

namespace qek::people {
namespace {

// An item that we added replaces one of theirs in the same place.
template <class Item, class IsSamePlace = std::equal_to<>>
void merge_list(const std::vector<Item>& before, const std::vector<Item>& ours,
                std::vector<Item>& theirs, IsSamePlace is_same_place = {}) {
  const auto has = [](const std::vector<Item>& list, const Item& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
  };
  std::erase_if(theirs, [&](const Item& item) { return has(before, item) && !has(ours, item); });
  for (const Item& added : ours) {
    if (has(before, added)) continue;
    std::erase_if(theirs, [&](const Item& item) { return is_same_place(item, added); });
    theirs.push_back(added);
  }
}

}  // namespace

Person merged(const Person& before, const Person& ours, Person theirs) {
  const auto take_changed = [&](auto... fields) {
    ((theirs.*fields = ours.*fields != before.*fields ? ours.*fields : theirs.*fields), ...);
  };
  take_changed(&Person::name, &Person::address, &Person::seen_at, &Person::rooms,
               &Person::appointed, &Person::login_proof);
  merge_list(before.grants, ours.grants, theirs.grants);
  merge_list(before.ignored, ours.ignored, theirs.ignored);
  merge_list(
      before.sanctions, ours.sanctions, theirs.sanctions,
      [](const Sanction& a, const Sanction& b) { return a.kind == b.kind && a.room == b.room; });
  return theirs;
}

}  // namespace qek::people
