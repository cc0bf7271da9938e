#include "server/records/memory_store.hpp"

#include <set>

namespace qek::records {

Result<std::vector<Record>> MemoryStore::list(const std::string& course) {
  std::vector<Record> found;
  for (const auto& [id, whole] : records_) {
    if (whole.record.course == course) found.push_back(whole.record);
  }
  return found;
}

Result<std::vector<std::string>> MemoryStore::courses(const std::string& prefix) {
  std::set<std::string> found;
  for (const auto& [id, whole] : records_) {
    if (whole.record.course.starts_with(prefix)) found.insert(whole.record.course);
  }
  return std::vector(found.begin(), found.end());
}

Result<std::optional<WholeRecord>> MemoryStore::find(RecordId id, Want want) {
  const auto found = records_.find(id);
  if (found == records_.end()) return std::nullopt;
  const WholeRecord& whole = found->second;
  return WholeRecord{whole.record, whole.run, want == Want::run ? Bytes() : whole.map};
}

Result<> MemoryStore::apply(const Changes& changes) {
  if (Result<> allowed = on_change ? on_change(changes) : Result<>(); !allowed) return allowed;
  if (changes.added) add(*changes.added);
  for (const Record& record : changes.updated) {
    WholeRecord& whole = records_[record.id];
    if (record.version != whole.record.version) whole.map = changes.added->map;
    whole.record = record;
  }
  for (const RecordId id : changes.removed) records_.erase(id);
  return {};
}

}  // namespace qek::records
