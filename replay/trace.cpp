#include "replay/trace.hpp"

#include <algorithm>
#include <array>

namespace qek::replay {
namespace {

// The fields by which a player, an input or an event names a player.
constexpr std::array<std::string_view, 10> kPlayerFields{
    "id", "player", "author", "owner", "struck", "by", "victim", "attacker", "killer", "winner"};

// What names nobody, such as a map load, concerns everyone.
bool concerns(const Value& value, const PlayerFilter& players) {
  bool names_anyone = false;
  for (const std::string_view field : kPlayerFields) {
    const std::optional<int64_t> id = value.integer(field);
    if (id && std::find(players.begin(), players.end(), *id) != players.end()) return true;
    names_anyone = names_anyone || id;
  }
  return !names_anyone;
}

}  // namespace

void filter_happenings(Value& list, const PlayerFilter& players) {
  if (players.empty()) return;
  std::erase_if(list.children, [&](const Value& item) { return !concerns(item, players); });
}

void filter_state(Value& state, const PlayerFilter& players) {
  if (Value* list = state.find("players")) filter_happenings(*list, players);
}

Value trace_line(const Replayer& replayer, const PlayerFilter& players) {
  const int version = replayer.state().sim_version;
  Value line =
      object_value("", {as_value("tick", replayer.state().tick), as_value("hash", replayer.hash()),
                        as_value("in_sync", replayer.is_in_sync())});
  if (!players.empty()) line.children.push_back(as_value("only_players", players));
  if (replayer.has_stepped()) {
    line.children.push_back(as_value("inputs", replayer.inputs(), version));
    filter_happenings(line.children.back(), players);
    line.children.push_back(as_value("events", replayer.events(), version));
    filter_happenings(line.children.back(), players);
  }
  line.children.push_back(as_value("state", replayer.state(), version));
  filter_state(line.children.back(), players);
  return line;
}

}  // namespace qek::replay
