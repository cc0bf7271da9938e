#include "server/people/rights.hpp"

#include <array>

#include "server/people/duration.hpp"

namespace qek::people {
namespace {

void keep_longer(std::optional<Sanction>& kept, const Sanction& other) {
  if (!kept || (kept->until != 0 && (other.until == 0 || other.until > kept->until))) kept = other;
}

}  // namespace

bool Rights::outranks(const Rights& other) const {
  if (role == Role::owner) return true;
  if (is_moderator()) return !other.is_moderator();
  return is_admin() && !other.is_moderator() && !other.is_room_admin;
}

Rights rights_of(const Roll& roll, const Person* person, const std::string& room, int64_t now) {
  Rights rights{.role = roll.has_password() ? Role::player : Role::owner};
  if (person == nullptr) return rights;
  if (roll.has_password()) rights.role = person->role();
  for (const Grant& grant : person->grants) {
    if (grant.room == room)
      (grant.is_admin ? rights.is_room_admin : rights.is_granted_editing) = true;
  }
  const bool is_above_rooms = roll.has_password() && rights.is_moderator();
  for (const Sanction& sanction : person->sanctions) {
    if (sanction.has_ended(now) || !sanction.holds_in(room)) continue;
    if (is_above_rooms && !sanction.room.empty()) continue;
    switch (sanction.kind) {
      case SanctionKind::ban: keep_longer(rights.ban, sanction); break;
      case SanctionKind::mute: keep_longer(rights.mute, sanction); break;
      case SanctionKind::revoke: keep_longer(rights.revoke, sanction); break;
    }
  }
  if (rights.is_moderator()) rights.revoke.reset();
  return rights;
}

std::optional<Sanction> address_ban(const Roll& roll, const Person* person,
                                    const std::string& address, const std::string& room,
                                    int64_t now) {
  const Rights rights = rights_of(roll, person, room, now);
  std::optional<Sanction> ban;
  if (roll.has_password() && rights.role > Role::player) return ban;
  for (const Person* other : roll.sanctioned_at(address)) {
    for (const Sanction& sanction : other->sanctions) {
      if (!sanction.bars_address || sanction.address != address || sanction.has_ended(now))
        continue;
      const bool holds = sanction.room.empty() || (sanction.room == room && !rights.is_room_admin);
      if (holds) keep_longer(ban, sanction);
    }
  }
  return ban;
}

std::string describe_terms(const Sanction& sanction, int64_t now) {
  return concat(sanction.until == 0 ? "" : " for " + describe_duration(sanction.until - now),
                sanction.reason.empty() ? "" : ": " + sanction.reason);
}

std::string describe_sanction(const Sanction& sanction, int64_t now) {
  const bool is_in_room = !sanction.room.empty();
  const std::string terms = describe_terms(sanction, now);
  if (sanction.kind == SanctionKind::ban) {
    return concat("you are banned from this ", is_in_room ? "room" : "server", terms);
  }
  return concat(sanction.kind == SanctionKind::mute ? "you are muted" : "you may no longer edit",
                is_in_room ? " in this room" : "", terms);
}

std::string_view role_name(Role role) {
  constexpr std::array<std::string_view, 4> kNames{"player", "builder", "moderator", "owner"};
  return kNames[static_cast<size_t>(role)];
}

}  // namespace qek::people
