#include "server/records/standings.hpp"

#include <algorithm>
#include <set>

namespace qek::records {
namespace {

void note_stages(const Record& record, std::vector<StageBest>& stages) {
  const replay::RunTime time{record.milliseconds, record.splits};
  for (size_t stage = 0; stage < time.stages(); ++stage) {
    const StageBest own{record.name, time.spent_on(stage)};
    if (stage == stages.size()) stages.push_back(own);
    if (own.milliseconds < stages[stage].milliseconds) stages[stage] = own;
  }
}

}  // namespace

size_t Standings::rank_of(const std::string& identity) const {
  const auto own = std::find_if(ranked.begin(), ranked.end(),
                                [&](const Record& record) { return record.identity == identity; });
  return own == ranked.end() ? 0 : own - ranked.begin() + 1;
}

bool Standings::is_improved_by(const std::string& identity, uint32_t milliseconds) const {
  const size_t rank = rank_of(identity);
  return rank == 0 || milliseconds < ranked[rank - 1].milliseconds;
}

Standings standings_of(std::vector<Record> records) {
  std::sort(records.begin(), records.end(), is_ahead);
  Standings standings;
  std::set<std::string> ranked;
  std::set<std::string> set_aside;
  for (Record& record : records) {
    if (record.stands) note_stages(record, standings.stages);
    if (ranked.contains(record.identity)) continue;
    if (!(record.stands ? ranked : set_aside).insert(record.identity).second) continue;
    (record.stands ? standings.ranked : standings.set_aside).push_back(std::move(record));
  }
  return standings;
}

}  // namespace qek::records
