#include "server/host/match.hpp"

#include <algorithm>
#include <utility>

namespace qek::host {
namespace {

std::string default_name(PlayerId player) { return concat("player", player); }

}  // namespace

Match::Match(HostOptions options, std::string map_name, Map map)
    : options_(std::move(options)),
      room_(options_.room != nullptr ? options_.room->facts().name : kMainRoom),
      state_{.random = {options_.seed}, .map_name = std::move(map_name), .map = std::move(map)} {
  if (options_.people == nullptr)
    options_.people = &own_registry_.emplace(own_store_, people::Options{.audit_days = 0});
}

Match::~Match() {
  for (const Session& session : sessions_) {
    if (session.link != nullptr && !session.person.empty()) people().depart(session.person, room_);
  }
}

void Match::log(const std::string& line) const {
  if (options_.log) options_.log(line);
}

void Match::run_step() {
  last_events_ = step_in_place(state_, inputs_, collider_);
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
  session.creates_room = link.creates_room;
  if (!people().has_password()) session.rights.role = people::Role::owner;
  session.player = player;
  session.connected_tick = now();
  session.author = {default_name(player), Random{options_.seed + session.id}.next()};
  by_link_[&link] = by_player_[player] = &session;
  return session;
}

Session& Match::open_shell(Link& link) {
  QEK_ASSERT(!by_link_.contains(&link));
  Session& session = sessions_.emplace_back();
  session.id = ++last_session_id_;
  session.link = &link;
  session.kind = ClientKind::shell;
  session.rights.role = people::Role::owner;
  session.author = {"qek admin", Random{options_.seed + session.id}.next()};
  session.map.is_due = false;
  by_link_[&link] = &session;
  ++shells_;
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
  if (session.is_shell()) {
    --shells_;
    return;
  }
  if (!session.person.empty()) people().depart(session.person, room_);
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

void Match::expel(Session& session, const std::string& reason) {
  if (reason.size() > kMaxCloseReasonBytes || session.is_extended()) session.complain(reason);
  drop(session, reason);
}

bool Match::has_admin() const {
  return std::any_of(sessions_.begin(), sessions_.end(), [](const Session& session) {
    return session.link != nullptr && !session.is_shell() && session.rights.is_admin();
  });
}

people::Actor Match::actor_for(const Session& session) const {
  return {session.person, session.handle, session.author.name, session.address,
          room_,          session.rights, people().now()};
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
