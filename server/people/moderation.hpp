#pragma once

#include "server/people/rights.hpp"

// What one person may do to another. A moderator's acts hold on the whole server, and those of a
// room's admin in that room alone.
namespace qek::people {

inline constexpr size_t kMaxReasonCharacters = 120;

// Someone who gives a command, with the rights that they have where they give it.
struct Actor {
  std::string identity;  // empty for the shell, and for a vote
  std::string handle;
  std::string name;
  std::string address;
  std::string room;
  Rights rights;
  int64_t now = 0;

  std::string scope() const { return rights.is_moderator() ? "" : room; }
  // Whether they may see the sanction, and lift it.
  bool has_say_over(const Sanction& sanction) const {
    return !sanction.has_ended(now) && (rights.is_moderator() || sanction.room == room);
  }
};

// What was done.
struct Deed {
  std::string answer;  // for the actor
  std::string target;  // a handle
  std::string
      record;  // for the audit trail, after the actor's name; empty if it is nobody's business
};

struct SanctionRequest {
  SanctionKind kind = SanctionKind::ban;
  bool bars_address = false;
  std::optional<int64_t> seconds;
  std::string reason;
};

// Such as "'Ann' #3fa29c".
std::string name_with_handle(const Person& person);
bool has_had_to_do_with(const Person& person, const std::string& room);
// A room's admin knows only of those who have had to do with the room.
bool is_known_to(const Actor& actor, const Person& person);
// `verb` is the command's name, for the refusal.
Result<> check_outranks(const Roll& roll, const Actor& actor, const Person& target,
                        std::string_view verb);

// It replaces any of the same kind and scope. A ban also takes away roles and the right to edit.
Result<Deed> impose(Roll& roll, const Actor& actor, const Person& target,
                    const SanctionRequest& request);
// A short ban from the room, which takes nothing away. `caller` called the vote.
Deed vote_out(Roll& roll, const Actor& caller, const Person& target, int64_t seconds);
// From everyone who has this handle or name.
Result<Deed> lift(Roll& roll, const Actor& actor, SanctionKind kind, std::string_view whom);
Result<Deed> grant_editing(Roll& roll, const Actor& actor, const Person& target);
Result<Deed> appoint(Roll& roll, const Actor& actor, const Person& target, Role role);
Result<Deed> ignore(Roll& roll, const Actor& actor, const Person& target);
Result<Deed> unignore(Roll& roll, const Actor& actor, std::string_view whom);

}  // namespace qek::people
