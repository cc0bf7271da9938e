#include "server/host/people/entrance.hpp"

#include <algorithm>

#include "schemas/console_commands.hpp"

namespace qek::host {
namespace {

constexpr uint32_t kLongestWaitTicks = 2 * kTicksPerSecond;
constexpr size_t kMostPacketsWhileWaiting = 8;

static_assert(2 * kMaxHumans + 1 + Entrance::kStaffSeats + kMaxMapBots <= UINT8_MAX,
              "each has a PlayerId, a kept seat too");

}  // namespace

Session* Entrance::connect(Link& link, std::string address) {
  people::Registry& registry = match_.people();
  const auto ban = registry.rights_on_arrival("", address, match_.room()).ban;
  // One more may come as far as its Extend, if it is only taking over from a dead connection.
  const int free_seats = count_free_seats();
  if (!ban && free_seats + (seats_.expects(link) ? 1 : 0) > 0) {
    Session* session = admit(link, std::move(address));
    if (session != nullptr) session->is_extra = free_seats <= 0;
    return session;
  }
  Refusal refusal = full_room();
  if (ban) refusal = {CloseCode::refused, people::describe_sanction(*ban, registry.now())};
  if (registry.has_password()) {
    waiting_.push_back(
        {&link, std::move(address), std::move(refusal), match_.now() + kLongestWaitTicks});
  } else {
    turn_away(link, refusal);
  }
  return nullptr;
}

std::optional<Entrance::Admitted> Entrance::receive(Link& link, ByteView packet) {
  const auto found = std::find_if(waiting_.begin(), waiting_.end(),
                                  [&](const Waiting& each) { return each.link == &link; });
  if (found == waiting_.end()) return std::nullopt;
  found->packets.emplace_back(packet.begin(), packet.end());
  const std::optional<bool> is_staff = shows_staff(*found, packet);
  if (!is_staff && found->packets.size() < kMostPacketsWhileWaiting) return std::nullopt;

  Waiting waiting = std::move(*found);
  waiting_.erase(found);
  const bool needs_staff_seat = count_free_seats() <= 0;
  if (!is_staff.value_or(false)) {
    turn_away(link, waiting.refusal);
  } else if (needs_staff_seat && count_staff_seats() >= kStaffSeats) {
    turn_away(link, full_room());
  } else if (Session* session = admit(link, std::move(waiting.address))) {
    session->is_vouched_for = true;
    session->has_staff_seat = needs_staff_seat;
    return Admitted{session, std::move(waiting.packets)};
  }
  return std::nullopt;
}

void Entrance::forget(const Link& link) {
  waiting_.remove_if([&](const Waiting& each) { return each.link == &link; });
}

void Entrance::turn_away_overdue() {
  for (; !waiting_.empty() && waiting_.front().until_tick <= match_.now(); waiting_.pop_front()) {
    turn_away(*waiting_.front().link, waiting_.front().refusal);
  }
}

bool Entrance::drop_if_one_too_many(Session& session) {
  if (!session.is_extra || count_free_seats() >= 0) return false;
  if (match_.people().has_password() && session.rights.is_staff() &&
      count_staff_seats() < kStaffSeats) {
    session.has_staff_seat = true;
    return false;
  }
  Link* link = session.link;
  match_.close_session(session);
  turn_away(*link, full_room());
  return true;
}

int Entrance::count_staff_seats() const {
  return static_cast<int>(std::count_if(
      match_.sessions().begin(), match_.sessions().end(),
      [](const Session& session) { return session.link != nullptr && session.has_staff_seat; }));
}

int Entrance::count_free_seats() const {
  return match_.options().max_players + count_staff_seats() - match_.humans();
}

Entrance::Refusal Entrance::full_room() const {
  return {CloseCode::full, concat(match_.room() == kMainRoom ? "the server" : "the room",
                                  " is full (", match_.options().max_players, " players)")};
}

std::optional<bool> Entrance::shows_staff(Waiting& waiting, ByteView packet) {
  people::Registry& registry = match_.people();
  const Result<wire::ToHost> decoded = wire::decode_to_host(packet);
  if (!decoded) return false;
  if (const auto* extend = std::get_if<wire::Extend>(&*decoded)) {
    const people::Rights rights =
        registry.rights_on_arrival(extend->token, waiting.address, match_.room());
    if (rights.ban) {
      waiting.refusal = {CloseCode::refused,
                         people::describe_sanction(*rights.ban, registry.now())};
    }
    return rights.is_staff() && !rights.ban;
  }
  const auto* line = std::get_if<wire::ConsoleLine>(&*decoded);
  const Result<console::Invocation> call = console::parse(line != nullptr ? line->line : "");
  if (!call || call->command->verb != console::Verb::login) return std::nullopt;
  return registry.check_password(call->words[0], waiting.address).has_value();
}

Session* Entrance::admit(Link& link, std::string address) {
  if (const auto player = match_.join("", false)) {
    return &match_.open_session(link, std::move(address), *player);
  }
  turn_away(link, full_room());
  return nullptr;
}

void Entrance::turn_away(Link& link, const Refusal& refusal) {
  ++match_.counters().refused_joins;
  if (refusal.reason.size() > kMaxCloseReasonBytes) {
    link.send(share(wire::encode(wire::ConsoleMessage{refusal.reason})));
  }
  link.close(refusal.code, refusal.reason);
}

}  // namespace qek::host
