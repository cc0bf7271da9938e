#include "server/records/limits.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "server/records/standings.hpp"

namespace qek::records {
namespace {

// Those that are worth keeping most come first.
void sort_by_worth(std::vector<Record>& records) {
  std::sort(records.begin(), records.end(), is_ahead);
  std::set<RecordId> beaten;
  std::set<std::string> ranked;
  std::set<std::pair<std::string, replay::CourseHash>> seen;
  for (const Record& record : records) {
    const bool leads_version = seen.emplace(record.identity, record.version).second;
    const bool is_ranked = record.stands && ranked.insert(record.identity).second;
    if (!leads_version && !is_ranked) beaten.insert(record.id);
  }
  const auto worthlessness = [&](const Record& record) {
    const bool is_beaten = beaten.contains(record.id);
    const bool is_on_board = record.stands && !is_beaten;
    const int64_t order = is_on_board ? record.milliseconds : -int64_t{record.serial};
    return std::tuple(is_beaten, !record.stands, order, record.serial);
  };
  std::sort(records.begin(), records.end(),
            [&](const Record& a, const Record& b) { return worthlessness(a) < worthlessness(b); });
}

// Of those on the board the longest go, and not the slowest, or a long wait before a fast run
// would crowd out many.
void limit_commands(uint64_t most, std::vector<Record>& by_worth, Changes& changes) {
  uint64_t commands = 0;
  for (const Record& record : by_worth) commands += record.commands;
  if (commands <= most) return;
  const size_t on_board = standings_of(by_worth).ranked.size();
  while (commands > most) {
    const auto is_shorter = [](const Record& a, const Record& b) {
      return a.commands < b.commands;
    };
    const auto gone = by_worth.size() > on_board
                          ? by_worth.end() - 1
                          : std::max_element(by_worth.begin(), by_worth.end(), is_shorter);
    commands -= gone->commands;
    changes.removed.push_back(gone->id);
    by_worth.erase(gone);
  }
}

}  // namespace

void keep_within(const Limits& limits, std::vector<Record>& records, Changes& changes) {
  sort_by_worth(records);
  limit_commands(limits.commands, records, changes);
  const replay::CourseHash current = changes.added->record.version;
  std::set<replay::CourseHash> versions{current};
  std::map<std::string, size_t> count_of;
  std::vector<Record> kept;
  for (Record& record : records) {
    const bool has_version = versions.contains(record.version) || versions.size() < limits.versions;
    if (count_of[record.identity] == limits.records_each || kept.size() == limits.records ||
        (!has_version && !record.stands)) {
      changes.removed.push_back(record.id);
      continue;
    }
    if (!has_version) {  // it stands, and so can as well be watched on the current one
      record.version = current;
      changes.updated.push_back(record);
    }
    versions.insert(record.version);
    ++count_of[record.identity];
    kept.push_back(std::move(record));
  }
  records = std::move(kept);
}

}  // namespace qek::records
