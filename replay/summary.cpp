#include "replay/summary.hpp"

#include <map>

#include "replay/runs/found_run.hpp"

namespace qek::replay {
namespace {

class Tally {
 public:
  explicit Tally(const State& start) : summary_{.first_tick = start.tick} {
    summary_.maps.push_back({start.map_name, start.tick});
    note_state(start);
  }

  void note_tick(const RecordedTick& tick, const State& state) {
    for (const Input& input : tick.inputs) note_input(input, tick.tick);
    note_state(state);
    for (const Killed& kill : tick.kills) {
      if (kill.killer != kill.victim) ++participant(kill.killer, tick.tick).kills;
      ++participant(kill.victim, tick.tick).deaths;
      const std::string killer = participant(kill.killer, tick.tick).name;
      summary_.kills.push_back({tick.tick, killer, participant(kill.victim, tick.tick).name});
    }
  }

  void note_run(FoundRun run) {
    summary_.runs.push_back({run.finish_tick, std::move(run.player_name), std::move(run.map_name),
                             run.time.milliseconds, std::move(run.time.splits), run.is_clean});
  }

  Summary take() { return std::move(summary_); }

 private:
  Participant& participant(PlayerId id, uint32_t tick) {
    const auto [stay, is_new] = stays_.try_emplace(id, summary_.players.size());
    if (is_new) summary_.players.push_back({.id = id, .first_tick = tick, .last_tick = tick});
    return summary_.players[stay->second];
  }

  void note_input(const Input& input, uint32_t tick) {
    if (const auto* join = std::get_if<Join>(&input)) {
      stays_.erase(join->player);
      participant(join->player, tick).name = join->name;
    } else if (const auto* edit = std::get_if<ChangeMap>(&input)) {
      ++summary_.edits;
      if (edit->author != kNobody) ++participant(edit->author, tick).edits;
    } else if (const auto* load = std::get_if<LoadMap>(&input)) {
      summary_.maps.push_back({load->name, tick, load->map.rules});
    }
  }

  void note_state(const State& state) {
    summary_.last_tick = state.tick;
    summary_.maps.back().rules = state.map.rules;
    for (const Player& player : state.players) {
      Participant& stay = participant(player.id, state.tick);
      stay.name = player.name;
      stay.is_bot = player.is_bot;
      stay.last_tick = state.tick;
      stay.score = player.frags;
    }
  }

  Summary summary_;
  std::map<PlayerId, size_t> stays_;  // each id's latest place in the summary's players
};

}  // namespace

Summary summarise(Replayer& replayer) {
  Tally tally(replayer.state());
  Result<bool> advanced = true;
  const auto advance = [&] {
    if (!(advanced = replayer.advance()).value_or(false)) return false;
    const State* recorded = replayer.true_state();
    tally.note_tick(replayer.recorded(), recorded != nullptr ? *recorded : replayer.state());
    return true;
  };
  for_each_run(replayer, advance, [&](FoundRun run) { tally.note_run(std::move(run)); });
  Summary summary = tally.take();
  summary.is_complete = replayer.reader().is_complete();
  if (!advanced) summary.damage = advanced.error();
  return summary;
}

}  // namespace qek::replay
