#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schemas/wire/people.hpp"

// What the server remembers of someone. Times are in Unix seconds.
namespace qek::people {

using wire::Role;
using wire::SanctionKind;

// A ban, a mute or a revoke.
struct Sanction {
  SanctionKind kind = SanctionKind::ban;
  std::string room;           // empty for the whole server
  std::string address;        // where the person was; empty if it says nothing of who they are
  bool bars_address = false;  // to everyone, and not only to this person
  int64_t until = 0;          // 0 for ever
  std::string reason;
  std::string by;
  std::string name;  // the person's at the time, by which it can still be lifted

  bool has_ended(int64_t now) const { return until != 0 && until <= now; }
  bool holds_in(const std::string& place) const { return room.empty() || room == place; }
  bool operator==(const Sanction&) const = default;
};

// The right to edit in one room.
struct Grant {
  std::string room;
  bool is_admin = false;
  bool operator==(const Grant&) const = default;
};

struct Person {
  std::string identity;  // the hash of their token; made up for someone who has none
  bool has_token = true;
  std::string handle;   // short and public, for commands
  uint64_t author = 0;  // as edit logs know them
  std::string name;
  std::string address;
  int64_t seen_at = 0;
  std::vector<std::string> rooms;  // the last few, the latest first

  Role appointed = Role::player;
  // Set by logging in. It is the hash of their token and the password together, so it gives
  // neither away, and lapses when the password changes.
  std::string login_proof;
  std::vector<Grant> grants;
  std::vector<Sanction> sanctions;
  std::vector<std::string> ignored;  // handles

  Role role() const { return login_proof.empty() ? appointed : Role::owner; }
  bool operator==(const Person&) const = default;
};

struct AuditEntry {
  int64_t serial = 0;  // gives the order
  int64_t at = 0;
  std::string room;
  std::string actor;   // a handle, or empty
  std::string target;  // likewise
  std::string text;
  // Whatever a stranger can cause, such as chat. It has a limit of its own, so that no flood
  // pushes out what the staff did.
  bool is_routine = true;
  bool operator==(const AuditEntry&) const = default;
};

}  // namespace qek::people
