#include "server/people/memory_store.hpp"

#include <algorithm>

namespace qek::people {

Result<std::vector<Person>> MemoryStore::load() {
  std::vector<Person> people;
  people.reserve(people_.size());
  for (const auto& entry : people_) people.push_back(entry.second);
  return people;
}

Result<> MemoryStore::apply(const Changes& changes) {
  if (Result<> allowed = on_change ? on_change(changes) : Result<>(); !allowed) return allowed;
  for (const Person& person : changes.written) people_[person.identity] = person;
  for (const std::string& identity : changes.removed) people_.erase(identity);
  audit_.insert(audit_.end(), changes.audit.begin(), changes.audit.end());
  return {};
}

Result<std::vector<AuditEntry>> MemoryStore::read_audit(const AuditQuery& query) {
  std::vector<AuditEntry> found;
  for (auto entry = audit_.rbegin(); entry != audit_.rend() && found.size() < query.most; ++entry) {
    const bool is_theirs = entry->actor == query.handle || entry->target == query.handle;
    if (entry->at >= query.since && (query.handle.empty() || is_theirs)) found.push_back(*entry);
  }
  return found;
}

Result<> MemoryStore::trim_audit(int64_t since, size_t most) {
  std::vector<AuditEntry> kept;
  size_t routine = 0;
  size_t others = 0;
  for (auto entry = audit_.rbegin(); entry != audit_.rend(); ++entry) {
    if (entry->at >= since && ++(entry->is_routine ? routine : others) <= most) {
      kept.push_back(std::move(*entry));
    }
  }
  std::reverse(kept.begin(), kept.end());
  audit_ = std::move(kept);
  return {};
}

}  // namespace qek::people
