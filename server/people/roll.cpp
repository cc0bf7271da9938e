#include "server/people/roll.hpp"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "server/people/duration.hpp"
#include "server/people/merge.hpp"
#include "sim/assert.hpp"

namespace qek::people {
namespace {

constexpr int kHandleDigits = 6;
constexpr size_t kVisitorsBetweenLimits = 500;
constexpr size_t kVisitorsForEachAddress = 100;

// The identities that stand beside this key.
std::vector<std::string> values_of(const std::set<std::pair<std::string, std::string>>& pairs,
                                   const std::string& key) {
  std::vector<std::string> values;
  for (auto pair = pairs.lower_bound({key, ""}); pair != pairs.end() && pair->first == key;
       ++pair) {
    values.push_back(pair->second);
  }
  return values;
}

// Such as "player3", which the host gives to anyone.
bool is_default_name(std::string_view name) {
  constexpr std::string_view kStem = "player";
  return name.starts_with(kStem) && parse_number(name.substr(kStem.size()));
}

// A staff member's name is kept for them, and so counts as a right.
bool has_same_rights(const Person& a, const Person& b) {
  return a.role() == b.role() && a.grants == b.grants && a.sanctions == b.sanctions &&
         a.ignored == b.ignored && (a.role() == Role::player || a.name == b.name);
}

}  // namespace

Roll::Roll(std::vector<Person> stored, bool has_password, LooksOf looks_of)
    : has_password_(has_password), looks_of_(std::move(looks_of)) {
  for (Person& person : stored) {
    if (!person.has_token) person.login_proof.clear();  // it was their connection's
    index(person);
    const std::string identity = person.identity;
    people_[identity] = std::move(person);
  }
}

const Person* Roll::find(const std::string& identity) const {
  const auto found = people_.find(identity);
  return found == people_.end() ? nullptr : &found->second;
}

const Person* Roll::find_handle(const std::string& handle) const {
  const auto found = by_handle_.find(handle);
  return found == by_handle_.end() ? nullptr : find(found->second);
}

const Person* Roll::find_author(uint64_t author) const {
  const auto found = by_author_.find(author);
  return found == by_author_.end() ? nullptr : find(found->second);
}

std::vector<const Person*> Roll::sanctioned_at(const std::string& address) const {
  std::vector<const Person*> people;
  for (const std::string& identity : values_of(by_sanctioned_address_, address)) {
    people.push_back(find(identity));
  }
  return people;
}

bool Roll::is_reserved(const std::vector<std::string>& looks, const std::string& identity) const {
  const Person* asker = find(identity);
  const bool is_owner = asker != nullptr && asker->role() == Role::owner;
  bool is_taken = false;
  for (const std::string& look : looks) {
    for (const std::string& holder : values_of(by_reserved_look_, look)) {
      // The owner may have logged in from several browsers.
      if (holder == identity || (is_owner && find(holder)->role() == Role::owner)) return false;
      is_taken = true;
    }
  }
  return is_taken;
}

const Person& Roll::add(Person person) {
  QEK_ASSERT(!people_.contains(person.identity));
  if (++added_since_limit_ >= kVisitorsBetweenLimits) limit_visitors();
  const std::string identity = person.identity;
  for (uint64_t attempt = 0; attempt == 0 || by_handle_.contains(person.handle); ++attempt) {
    const uint64_t hash = XXH3_64bits_withSeed(identity.data(), identity.size(), attempt);
    person.handle = '#' + format_hex(hash, kHandleDigits);
  }
  index(person);
  mark_changed(identity);
  return people_[identity] = std::move(person);
}

void Roll::change(const std::string& identity, const std::function<void(Person&)>& edit) {
  const auto found = people_.find(identity);
  QEK_ASSERT(found != people_.end());
  unindex(found->second);
  changed_.try_emplace(identity, found->second);
  edit(found->second);
  index(found->second);
}

void Roll::note_arrival(const std::string& identity, const std::string& room) {
  presence_.emplace(identity, room);
}

void Roll::note_departure(const std::string& identity, const std::string& room) {
  const auto [first, last] = presence_.equal_range(identity);
  const auto found = std::find_if(first, last, [&](const auto& at) { return at.second == room; });
  QEK_ASSERT(found != last);
  presence_.erase(found);
}

std::string Roll::room_of(const std::string& identity) const {
  const auto found = presence_.find(identity);
  return found == presence_.end() ? "" : found->second;
}

void Roll::forget_expired(int64_t now) {
  const auto has_ended = [&](const Sanction& sanction) { return sanction.has_ended(now); };
  std::vector<std::string> gone;
  for (const auto& [identity, person] : people_) {
    if (std::any_of(person.sanctions.begin(), person.sanctions.end(), has_ended)) {
      change(identity, [&](Person& each) { std::erase_if(each.sanctions, has_ended); });
    }
    if (may_forget(person) && person.seen_at < now - kVisitorDays * kDay) gone.push_back(identity);
  }
  for (const std::string& identity : gone) forget(identity);
}

Changes Roll::take_changes() {
  Changes changes;
  for (auto& [identity, before] : std::exchange(changed_, {})) {
    if (before) changes.before[identity] = std::move(*before);
    if (const Person* person = find(identity)) {
      changes.written.push_back(*person);
    } else {
      changes.removed.push_back(identity);
    }
  }
  return changes;
}

void Roll::put_back(const Changes& changes) {
  for (const Person& person : changes.written) changed_[person.identity].reset();
  for (const std::string& identity : changes.removed) changed_[identity].reset();
  for (const auto& [identity, person] : changes.before) changed_[identity] = person;
}

bool Roll::take_in(const Changes& stored) {
  bool do_rights_differ = false;
  for (const Person& theirs : stored.written) {
    const auto [entry, is_new] = people_.try_emplace(theirs.identity);
    Person& ours = entry->second;
    Person next = theirs;
    if (const auto unstored = changed_.find(theirs.identity); unstored != changed_.end()) {
      if (!is_new) next = merged(unstored->second.value_or(Person()), ours, theirs);
      unstored->second = theirs;
    }
    do_rights_differ = do_rights_differ || !has_same_rights(ours, next);
    if (!is_new) unindex(ours);
    ours = std::move(next);
    index(ours);
  }
  for (const std::string& identity : stored.removed) {
    if (!people_.contains(identity) || presence_.contains(identity)) continue;
    if (changed_.contains(identity)) continue;
    forget(identity);
    changed_.erase(identity);
  }
  return do_rights_differ;
}

void Roll::index(const Person& person) {
  by_handle_[person.handle] = person.identity;
  by_author_[person.author] = person.identity;
  for (const Sanction& sanction : person.sanctions) {
    if (!sanction.address.empty())
      by_sanctioned_address_.emplace(sanction.address, person.identity);
  }
  if (!has_password_ || person.role() == Role::player || is_default_name(person.name)) return;
  for (std::string& look : looks_of_(person.name)) {
    by_reserved_look_.emplace(std::move(look), person.identity);
  }
}

void Roll::unindex(const Person& person) {
  by_handle_.erase(person.handle);
  if (find_author(person.author) == &person) by_author_.erase(person.author);
  for (const Sanction& sanction : person.sanctions) {
    by_sanctioned_address_.erase({sanction.address, person.identity});
  }
  if (person.role() == Role::player) return;
  for (const std::string& look : looks_of_(person.name)) {
    by_reserved_look_.erase({look, person.identity});
  }
}

bool Roll::may_forget(const Person& person) const {
  return person.role() == Role::player && person.grants.empty() && person.sanctions.empty() &&
         !presence_.contains(person.identity);
}

void Roll::forget(const std::string& identity) {
  const auto found = people_.find(identity);
  unindex(found->second);
  changed_.try_emplace(identity, found->second);
  people_.erase(found);
}

// The oldest go, but first those of a crowded address, so that a vandal who comes back as many
// people pushes out nobody else.
void Roll::limit_visitors() {
  added_since_limit_ = 0;
  constexpr size_t kKept = kMaxVisitors - kVisitorsBetweenLimits;
  if (people_.size() <= kKept) return;
  std::vector<const Person*> visitors;
  for (const auto& entry : people_) {
    if (may_forget(entry.second)) visitors.push_back(&entry.second);
  }
  std::sort(visitors.begin(), visitors.end(),
            [](const Person* a, const Person* b) { return a->seen_at > b->seen_at; });
  std::map<std::string_view, size_t> count_at;
  std::vector<const Person*> crowded;
  std::erase_if(visitors, [&](const Person* person) {
    const bool is_crowded = ++count_at[person->address] > kVisitorsForEachAddress;
    if (is_crowded) crowded.push_back(person);
    return is_crowded;
  });
  visitors.insert(visitors.end(), crowded.begin(), crowded.end());
  for (size_t i = kKept; i < visitors.size(); ++i) forget(visitors[i]->identity);
}

}  // namespace qek::people
