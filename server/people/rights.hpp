#pragma once

#include <optional>

#include "server/people/roll.hpp"

// Who may do what, and to whom.
namespace qek::people {

// One person's, in one room, at one time.
struct Rights {
  Role role = Role::player;
  bool is_room_admin = false;
  bool is_granted_editing = false;
  std::optional<Sanction> ban;
  std::optional<Sanction> mute;
  std::optional<Sanction> revoke;

  bool is_moderator() const { return role >= Role::moderator; }
  bool is_admin() const { return is_moderator() || (is_room_admin && !revoke); }
  bool is_builder() const { return is_admin() || (role == Role::builder && !revoke); }
  bool may_edit() const { return is_builder() || (is_granted_editing && !revoke); }
  // They may come into a full room.
  bool is_staff() const { return role > Role::player || is_room_admin; }
  // Whether they may act on that person. Only owners may act on their equals.
  bool outranks(const Rights& other) const;

  bool operator==(const Rights&) const = default;
};

// `person` is null for someone who is not known. With no password, everyone is an owner.
Rights rights_of(const Roll& roll, const Person* person, const std::string& room, int64_t now);

// The ban of someone else that keeps this person out, since they come from the same address.
std::optional<Sanction> address_ban(const Roll& roll, const Person* person,
                                    const std::string& address, const std::string& room,
                                    int64_t now);

// Such as " for 2 hours: spam", which may be empty.
std::string describe_terms(const Sanction& sanction, int64_t now);
// For the person whom it is on.
std::string describe_sanction(const Sanction& sanction, int64_t now);
std::string_view role_name(Role role);

}  // namespace qek::people
