#include "server/host/clients/seats.hpp"

#include <algorithm>

namespace qek::host {

// Closes the session, and keeps its player if it can.
bool Seats::keep(Session& session) {
  const Player* player = match_.state().find_player(session.player);
  if (session.tab.empty() || session.token.empty() || player == nullptr) return false;
  Kept seat{session.token,      session.tab,       session.player, match_.clock() + kKeptSeconds,
            session.spawn_gate, session.returns_to};
  seat.spawn_gate.cancel();
  if (player->life != Life::waiting) seat.spawn_gate.hold_for(*player, match_.now());
  if (player->is_alive()) seat.foothold = {player->body.position, player->health};
  match_.submit(Withdraw{session.player});
  if (session.is_god) match_.submit(SetGod{session.player, false});
  match_.close_session(session, Match::Seat::is_kept);
  kept_.push_back(std::move(seat));
  if (kept_.size() > kMaxHumans) {
    match_.leave(kept_.front().player);
    kept_.pop_front();
  }
  return true;
}

void Seats::vacate(Session& session) {
  if (!keep(session)) match_.close_session(session);
}

bool Seats::expects(const Link& link) const {
  const auto is_same_tab = [&](const Session& session) {
    return session.link != nullptr && session.tab == link.tab;
  };
  return !link.tab.empty() &&
         std::any_of(match_.sessions().begin(), match_.sessions().end(), is_same_tab);
}

bool Seats::reclaim(Session& session) {
  if (session.tab.empty() || session.token.empty()) return false;
  for (Session& old : match_.sessions()) {
    Link* link = old.link;
    if (&old == &session || link == nullptr) continue;
    if (old.token != session.token || old.tab != session.tab) continue;
    vacate(old);
    link->close(CloseCode::refused, "this tab has connected again");
  }
  const auto is_of_browser = [&](const Kept& seat) { return seat.token == session.token; };
  auto seat = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& each) {
    return is_of_browser(each) && each.tab == session.tab;
  });
  if (seat == kept_.end()) seat = std::find_if(kept_.begin(), kept_.end(), is_of_browser);
  if (seat == kept_.end()) return false;
  match_.change_player(session, seat->player);
  session.spawn_gate = seat->spawn_gate;
  session.returns_to = seat->foothold;
  kept_.erase(seat);
  return true;
}

void Seats::release_expired() {
  for (; !kept_.empty() && kept_.front().until <= match_.clock(); kept_.pop_front()) {
    match_.leave(kept_.front().player);
  }
  const auto starts_round = [](const Event& event) {
    return std::holds_alternative<RoundStarted>(event);
  };
  if (std::none_of(match_.last_events().begin(), match_.last_events().end(), starts_round)) return;
  for (Kept& seat : kept_) seat.foothold.reset();
  for (Session& session : match_.sessions()) session.returns_to.reset();
}

}  // namespace qek::host
