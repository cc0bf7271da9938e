#include "server/host/feeds/watch_feed.hpp"

namespace qek::host {

void WatchFeed::publish() {
  for (const Input& input : match_.last_inputs()) {
    if (const auto* act = std::get_if<Act>(&input)) buttons_[act->player] |= act->command.buttons;
  }
  if (match_.now() % wire::kTicksPerSnapshot != 0) return;
  for (const Session& session : match_.sessions()) {
    const Player* player = match_.state().find_player(session.watches);
    if (player == nullptr) continue;
    const Run& run = player->run;
    session.send(wire::Watched{
        match_.now(), player->id, static_cast<uint16_t>(buttons_[player->id] | player->buttons),
        run.phase, run.clock(player->now()), static_cast<uint16_t>(run.splits.size())});
  }
  buttons_ = {};
}

}  // namespace qek::host
