#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "server/people/store.hpp"

namespace qek::people {

// The forms in which a name is compared: two names that share one look alike, and a blank name has
// none.
using LooksOf = std::function<std::vector<std::string>(std::string_view name)>;

// Everyone whom the server remembers, in memory, and which of them have changed since they were
// last stored.
class Roll {
 public:
  // These two bound those who have no role, grant or sanction.
  static constexpr size_t kMaxVisitors = 10'000;
  static constexpr int kVisitorDays = 90;

  // With no password there is no staff: whatever roles are stored lie dormant.
  Roll(std::vector<Person> stored, bool has_password, LooksOf looks_of);

  bool has_password() const { return has_password_; }
  const std::map<std::string, Person>& everyone() const { return people_; }
  const Person* find(const std::string& identity) const;
  const Person* find_handle(const std::string& handle) const;
  const Person* find_author(uint64_t author) const;
  // Those who have a sanction that names this address.
  std::vector<const Person*> sanctioned_at(const std::string& address) const;
  // Whether a name with these looks is another staff member's.
  bool is_reserved(const std::vector<std::string>& looks, const std::string& identity) const;

  // Gives the person a handle.
  const Person& add(Person person);
  void change(const std::string& identity, const std::function<void(Person&)>& edit);

  // Each session counts, so a person may be in several rooms.
  void note_arrival(const std::string& identity, const std::string& room);
  void note_departure(const std::string& identity, const std::string& room);
  // Empty if they have left.
  std::string room_of(const std::string& identity) const;

  // Sanctions that have ended, and visitors who have not been back.
  void forget_expired(int64_t now);

  Changes take_changes();
  // For changes that could not be stored.
  void put_back(const Changes& changes);
  void mark_changed(const std::string& identity) { changed_.try_emplace(identity); }
  // Takes in what other servers have stored. True if anyone's rights may have changed.
  bool take_in(const Changes& stored);

 private:
  void index(const Person& person);
  void unindex(const Person& person);
  bool may_forget(const Person& person) const;
  void forget(const std::string& identity);
  void limit_visitors();

  bool has_password_;
  LooksOf looks_of_;
  std::map<std::string, Person> people_;
  // Each as they were before, if they were known.
  std::map<std::string, std::optional<Person>> changed_;
  std::multimap<std::string, std::string> presence_;  // from an identity to a room
  size_t added_since_limit_ = 0;

  // These lead to identities.
  std::map<std::string, std::string> by_handle_;
  std::map<uint64_t, std::string> by_author_;
  std::set<std::pair<std::string, std::string>> by_sanctioned_address_;
  std::set<std::pair<std::string, std::string>> by_reserved_look_;
};

}  // namespace qek::people
