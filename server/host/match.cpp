#include "server/host/match.hpp"

#include <utility>

namespace qek::host {
namespace {

std::string default_name(PlayerId player) { return concat("player", player); }

}  // namespace

Match::Match(HostOptions options, std::string map_name, Map map)
    : options_(std::move(options)),
      state_{.random = {options_.seed}, .map_name = std::move(map_name), .map = std::move(map)} {}

void Match::log(const std::string& line) const {
  if (options_.log) options_.log(line);
}

void Match::run_step() {
  Stepped stepped = step(std::move(state_), inputs_, collider_);
  state_ = std::move(stepped.state);
  last_events_ = std::move(stepped.events);
  last_inputs_.swap(inputs_);
  inputs_.clear();
}

std::optional<PlayerId> Match::join(std::string name, bool is_bot) {
  for (size_t id = 1; id < is_id_taken_.size(); ++id) {
    if (std::exchange(is_id_taken_[id], true)) continue;
    const auto player = static_cast<PlayerId>(id);
    submit(Join{player, name.empty() ? default_name(player) : std::move(name), is_bot});
    return player;
  }
  return std::nullopt;
}

void Match::leave(PlayerId player) {
  QEK_ASSERT(is_id_taken_[player]);
  is_id_taken_[player] = false;
  submit(Leave{player});
}

Session& Match::open_session(Link& link, std::string address, PlayerId player) {
  QEK_ASSERT(by_player_[player] == nullptr && !by_link_.contains(&link));
  Session& session = sessions_.emplace_back();
  session.id = ++last_session_id_;
  session.link = &link;
  session.address = std::move(address);
  session.tab = link.tab;
  session.player = player;
  session.connected_tick = now();
  session.author = {default_name(player), Random{options_.seed + session.id}.next()};
  by_link_[&link] = by_player_[player] = &session;
  return session;
}

void Match::change_player(Session& session, PlayerId player) {
  QEK_ASSERT(is_id_taken_[player] && by_player_[player] == nullptr);
  by_player_[session.player] = nullptr;
  leave(std::exchange(session.player, player));
  by_player_[player] = &session;
  session.author.name = default_name(player);
  submit(Rename{player, session.author.name});
}

void Match::close_session(Session& session, Seat seat) {
  QEK_ASSERT(session.link != nullptr);
  by_link_.erase(std::exchange(session.link, nullptr));
  by_player_[session.player] = nullptr;
  if (seat == Seat::is_freed) leave(session.player);
  log(concat(in_quotes(session.author.name), " left"));
  if (session.is_announced) announce(concat(isolated(session.author.name), " left"), session);
}

void Match::drop(Session& session, std::string_view reason) {
  Link* link = session.link;
  if (link == nullptr) return;
  log(concat("dropped ", in_quotes(session.author.name), ": ", reason));
  ++counters_.dropped_clients;
  close_session(session);
  link->close(CloseCode::refused, reason);
}

std::list<Session> Match::take_closed_sessions() {
  std::list<Session> closed;
  for (auto next = sessions_.begin(); next != sessions_.end();) {
    const auto session = next++;
    if (session->link == nullptr) closed.splice(closed.end(), sessions_, session);
  }
  return closed;
}

Session* Match::session_on(const Link& link) {
  const auto found = by_link_.find(&link);
  return found == by_link_.end() ? nullptr : found->second;
}

Session* Match::session_with(SessionId id) {
  for (Session& session : sessions_) {
    if (session.id == id && session.link != nullptr) return &session;
  }
  return nullptr;
}

void Match::send_to_extended(wire::ToClient packet, const Session* except) {
  wire::Broadcast broadcast(std::move(packet));
  for (const Session& session : sessions_) {
    if (session.is_extended() && &session != except) session.send(broadcast);
  }
}

void Match::announce(const std::string& news, const Session& about) {
  send_to_extended(wire::Notice{wire::NoticeKind::news, kNobody, news}, &about);
}

}  // namespace qek::host
