#include "server/host/racing/board.hpp"

namespace qek::host {

wire::Board board_for(const std::string& identity, std::string map_name,
                      const records::Standings& standings) {
  constexpr size_t kMostRanked = 50;
  constexpr size_t kMostSetAside = 10;
  wire::Board board{std::move(map_name), static_cast<uint16_t>(standings.ranked.size())};
  const auto list = [&](const std::vector<records::Record>& records, size_t most) {
    for (size_t place = 0; place < records.size(); ++place) {
      const records::Record& record = records[place];
      const bool is_own = record.identity == identity;
      if (place >= most && !is_own) continue;
      const auto rank = static_cast<uint16_t>(record.stands ? place + 1 : 0);
      board.entries.push_back({record.id, rank, record.name, record.milliseconds, is_own});
    }
  };
  list(standings.ranked, kMostRanked);
  list(standings.set_aside, kMostSetAside);
  for (const records::StageBest& best : standings.stages) {
    board.stages.push_back({best.name, best.milliseconds});
  }
  return board;
}

}  // namespace qek::host
