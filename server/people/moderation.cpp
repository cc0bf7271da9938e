#include "server/people/moderation.hpp"

#include <algorithm>
#include <array>

#include "schemas/speech.hpp"

namespace qek::people {
namespace {

// Anyone may be a room's admin, so what they add to the database is bounded.
constexpr size_t kMaxPeopleMarkedInRoom = 200;
constexpr size_t kMaxIgnored = 64;
constexpr size_t kMostNamesListed = 8;

struct Wording {
  std::string_view verb;
  std::string_view imposed;
  std::string_view lifted;
};

const Wording& wording_of(SanctionKind kind) {
  static constexpr std::array kWordings{Wording{"ban", "banned", "unbanned"},
                                        Wording{"mute", "muted", "unmuted"},
                                        Wording{"revoke", "revoked", "unrevoked"}};
  return kWordings[static_cast<size_t>(kind)];
}

std::string list_of(const std::vector<std::string>& names) {
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), kMostNamesListed); ++i) {
    text += concat(i == 0 ? "" : ", ", names[i]);
  }
  return names.size() > kMostNamesListed ? text + ", and more" : text;
}

bool is_called(const Person& person, std::string_view whom) {
  return person.handle == to_lower(whom) || to_lower(person.name) == to_lower(whom);
}

bool is_marked_in(const std::string& room, const Person& person) {
  const auto is_here = [&](const auto& each) { return each.room == room; };
  return std::any_of(person.grants.begin(), person.grants.end(), is_here) ||
         std::any_of(person.sanctions.begin(), person.sanctions.end(), is_here);
}

Result<> check_space_for_mark(const Roll& roll, const Actor& actor, const Person& target) {
  if (actor.rights.is_moderator() || is_marked_in(actor.room, target)) return {};
  const size_t marked =
      std::count_if(roll.everyone().begin(), roll.everyone().end(),
                    [&](const auto& entry) { return is_marked_in(actor.room, entry.second); });
  if (marked < kMaxPeopleMarkedInRoom) return {};
  return fail("a room may have sanctions and grants for only ", kMaxPeopleMarkedInRoom, " people");
}

Result<> check_may_lose_editing(const Roll& roll, const Actor& actor, const Person& target) {
  if (!roll.has_password()) return fail("this server has no password, so everyone may edit");
  const Rights rights = rights_of(roll, &target, actor.room, actor.now);
  if (!rights.is_moderator() && target.identity != actor.identity) return {};
  return fail(in_quotes(target.name), " is an admin, and may always edit");
}

// Only a moderator is told who they are, since it shows who lives together.
std::string warn_of_neighbours(const Roll& roll, const Actor& actor, const Person& target) {
  std::vector<std::string> names;
  for (const auto& [identity, other] : roll.everyone()) {
    if (other.address != target.address || &other == &target || !is_known_to(actor, other))
      continue;
    if (other.role() == Role::player) names.push_back(isolated(other.name));
  }
  if (names.empty()) return "";
  return concat("; warning: ", names.size(), names.size() == 1 ? " other shares" : " others share",
                " that address and cannot come in either",
                actor.rights.is_moderator() ? concat(" (", list_of(names), ')') : "", "; `banid ",
                target.handle, "` bans this person alone");
}

std::string remarks_on_ban(const Roll& roll, const Actor& actor, const Person& target,
                           const SanctionRequest& request) {
  if (actor.address == target.address && !target.has_token) {
    return "; but they share your address and gave no token, so they can come back";
  }
  if (!request.bars_address) return "";
  if (actor.address == target.address) return "; by browser only: they share your address";
  return warn_of_neighbours(roll, actor, target);
}

Sanction sanction_for(const Actor& actor, const Person& target, const SanctionRequest& request) {
  // Someone with no token can be known again only by their address.
  const bool keeps_address =
      actor.address != target.address && (request.bars_address || !target.has_token);
  return {.kind = request.kind,
          .room = actor.scope(),
          .address = keeps_address ? target.address : "",
          .bars_address = keeps_address && request.bars_address,
          .until = request.seconds ? actor.now + *request.seconds : 0,
          .reason = request.reason,
          .by = actor.name,
          .name = target.name};
}

void add_sanction(Person& person, const Sanction& sanction) {
  std::erase_if(person.sanctions, [&](const Sanction& old) {
    return old.kind == sanction.kind && old.room == sanction.room;
  });
  person.sanctions.push_back(sanction);
}

// Whoever made a room stays its admin, or it would have none.
void strip_rights(Person& person, const Sanction& ban) {
  std::erase_if(person.grants,
                [&](const Grant& grant) { return !grant.is_admin && ban.holds_in(grant.room); });
  if (!ban.room.empty()) return;
  person.appointed = Role::player;
  person.login_proof.clear();
}

}  // namespace

std::string name_with_handle(const Person& person) {
  return concat(in_quotes(person.name), ' ', person.handle);
}

bool has_had_to_do_with(const Person& person, const std::string& room) {
  return is_marked_in(room, person) ||
         std::count(person.rooms.begin(), person.rooms.end(), room) > 0;
}

bool is_known_to(const Actor& actor, const Person& person) {
  return actor.rights.is_moderator() || has_had_to_do_with(person, actor.room);
}

Result<> check_outranks(const Roll& roll, const Actor& actor, const Person& target,
                        std::string_view verb) {
  if (target.identity == actor.identity) return fail("you cannot ", verb, " yourself");
  const Rights rights = rights_of(roll, &target, actor.room, actor.now);
  if (actor.rights.outranks(rights)) return {};
  return fail("you cannot ", verb, ' ', in_quotes(target.name), ", who is ",
              rights.role == Role::owner ? "the owner"
              : rights.is_moderator()    ? "a moderator"
                                         : "an admin here");
}

Result<Deed> impose(Roll& roll, const Actor& actor, const Person& target,
                    const SanctionRequest& request) {
  const Wording& wording = wording_of(request.kind);
  Result<> allowed;
  if (request.kind == SanctionKind::revoke) allowed = check_may_lose_editing(roll, actor, target);
  if (allowed) allowed = check_outranks(roll, actor, target, wording.verb);
  if (allowed) allowed = check_space_for_mark(roll, actor, target);
  if (!allowed) return fail(allowed.error());

  const Sanction sanction = sanction_for(actor, target, request);
  const Role role = target.role();
  roll.change(target.identity, [&](Person& person) {
    add_sanction(person, sanction);
    if (sanction.kind == SanctionKind::ban) strip_rights(person, sanction);
  });

  const std::string terms =
      concat(sanction.room.empty() ? "" : " in this room", describe_terms(sanction, actor.now));
  std::string answer = request.kind == SanctionKind::revoke
                           ? concat(in_quotes(target.name), " may no longer edit", terms)
                           : concat(wording.imposed, ' ', in_quotes(target.name), terms);
  if (target.role() != role) answer += concat("; they are no longer ", role_name(role));
  if (request.kind == SanctionKind::ban) answer += remarks_on_ban(roll, actor, target, request);
  return Deed{answer, target.handle,
              concat(wording.imposed, ' ', name_with_handle(target),
                     sanction.bars_address ? " and their address" : "", terms)};
}

Deed vote_out(Roll& roll, const Actor& caller, const Person& target, int64_t seconds) {
  Sanction ban = sanction_for(caller, target, {.seconds = seconds, .reason = "voted out"});
  ban.room = caller.room;
  ban.by = "a vote";
  roll.change(target.identity, [&](Person& person) { add_sanction(person, ban); });
  return {"", target.handle, concat("had ", name_with_handle(target), " voted out")};
}

Result<Deed> lift(Roll& roll, const Actor& actor, SanctionKind kind, std::string_view whom) {
  const Wording& wording = wording_of(kind);
  const auto is_liftable = [&](const Sanction& sanction) {
    return sanction.kind == kind && actor.has_say_over(sanction);
  };
  std::vector<const Person*> named;
  std::vector<std::string> others;
  const Person* handled = roll.find_handle(to_lower(whom));
  for (const auto& [identity, person] : roll.everyone()) {
    const auto sanction =
        std::find_if(person.sanctions.begin(), person.sanctions.end(), is_liftable);
    if (sanction == person.sanctions.end()) continue;
    const bool has_name = is_called(person, whom) || to_lower(sanction->name) == to_lower(whom);
    if (handled != nullptr ? &person == handled : has_name) named.push_back(&person);
    others.push_back(isolated(sanction->name));
  }
  if (named.empty()) {
    return fail(in_quotes(whom), " is not ", wording.imposed,
                actor.rights.is_moderator() ? "" : " by this room",
                others.empty() ? "" : concat("; ", wording.imposed, ": ", list_of(others)));
  }
  std::vector<std::string> lifted;
  for (const Person* person : named) {
    const Result<> allowed = check_outranks(roll, actor, *person, concat("un", wording.verb));
    if (!allowed) return fail(allowed.error());
    lifted.push_back(name_with_handle(*person));
  }
  for (const Person* person : named) {
    roll.change(person->identity,
                [&](Person& each) { std::erase_if(each.sanctions, is_liftable); });
  }
  return Deed{concat(wording.lifted, ' ',
                     named.size() == 1 ? in_quotes(named.front()->name) : list_of(lifted)),
              named.front()->handle, concat(wording.lifted, ' ', list_of(lifted))};
}

Result<Deed> grant_editing(Roll& roll, const Actor& actor, const Person& target) {
  const Result<> allowed = check_may_lose_editing(roll, actor, target).and_then([&] {
    return check_space_for_mark(roll, actor, target);
  });
  if (!allowed) return fail(allowed.error());
  const auto is_revoke = [&](const Sanction& sanction) {
    return sanction.kind == SanctionKind::revoke && sanction.holds_in(actor.room) &&
           !sanction.has_ended(actor.now);
  };
  for (const Sanction& sanction : target.sanctions) {
    if (is_revoke(sanction) && !actor.has_say_over(sanction)) {
      return fail("a moderator has stopped ", in_quotes(target.name), " from editing");
    }
  }
  const Grant grant{actor.room};
  roll.change(target.identity, [&](Person& person) {
    std::erase_if(person.sanctions, is_revoke);
    std::erase(person.grants, grant);
    person.grants.push_back(grant);
  });
  return Deed{in_quotes(target.name) + " may edit", target.handle,
              concat("let ", name_with_handle(target), " edit")};
}

Result<Deed> appoint(Roll& roll, const Actor& actor, const Person& target, Role role) {
  if (!roll.has_password()) {
    return fail("this server has no password, so everyone has every privilege");
  }
  const Result<> allowed =
      check_outranks(roll, actor, target, role == Role::player ? "demote" : "appoint");
  if (!allowed) return fail(allowed.error());
  if (!target.has_token && role != Role::player) {
    return fail(in_quotes(target.name), " gave no token, so the server would not know them again");
  }
  roll.change(target.identity, [&](Person& person) {
    person.appointed = role;
    person.login_proof.clear();
    if (role == Role::player) {
      std::erase_if(person.grants, [](const Grant& grant) { return !grant.is_admin; });
    }
  });
  return Deed{concat(in_quotes(target.name), " is a ", role_name(role), " now"), target.handle,
              concat("made ", name_with_handle(target), " a ", role_name(role))};
}

Result<Deed> ignore(Roll& roll, const Actor& actor, const Person& target) {
  if (target.identity == actor.identity) return fail("you cannot ignore yourself");
  roll.change(actor.identity, [&](Person& person) {
    std::erase(person.ignored, target.handle);
    person.ignored.push_back(target.handle);
    if (person.ignored.size() > kMaxIgnored) person.ignored.erase(person.ignored.begin());
  });
  return Deed{"ignoring " + in_quotes(target.name)};
}

Result<Deed> unignore(Roll& roll, const Actor& actor, std::string_view whom) {
  for (const std::string& handle : roll.find(actor.identity)->ignored) {
    const Person* target = roll.find_handle(handle);
    if (target == nullptr || !is_called(*target, whom)) continue;
    roll.change(actor.identity,
                [&](Person& person) { std::erase(person.ignored, target->handle); });
    return Deed{"no longer ignoring " + in_quotes(target->name)};
  }
  return fail("you are not ignoring ", in_quotes(whom));
}

}  // namespace qek::people
