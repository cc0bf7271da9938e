#include "server/host/clients/names.hpp"

#include <algorithm>
#include <set>

#include "schemas/speech.hpp"

namespace qek::host {
namespace {

std::vector<std::string> looks_of(const Match& match, std::string_view name) {
  return match.people().looks_of(name);
}

bool is_reserved(const Match& match, const std::string& name, const std::string& person) {
  const std::vector<std::string> looks = looks_of(match, name);
  return match.people().read(
      [&](const people::Roll& roll) { return roll.is_reserved(looks, person); });
}

void set_name(Match& match, Session& session, std::string name, bool is_chosen) {
  match.people().note_name(session.person, name, is_chosen);
  if (name == session.author.name) return;
  if (session.is_announced) {
    match.announce(concat(isolated(session.author.name), " is now ", isolated(name)), session);
    match.people().audit_chatter(match.actor_for(session), "is now " + in_quotes(name));
  }
  session.author.name = name;
  match.submit(Rename{session.player, std::move(name)});
}

void tell_of_other_name(const Session& session, std::string_view reason, std::string_view given) {
  session.tell(wire::NoticeKind::renamed, concat(reason, ", so you are ", isolated(given)));
}

bool is_name_of_own_tab(const Match& match, const Session& session, const std::string& name) {
  return std::any_of(match.sessions().begin(), match.sessions().end(), [&](const Session& other) {
    return other.link != nullptr && other.person == session.person && other.chosen_name == name;
  });
}

std::set<std::string> looks_in_use(const Match& match, PlayerId except) {
  std::set<std::string> in_use;
  const auto add = [&](const std::string& name) {
    for (std::string& look : looks_of(match, name)) in_use.insert(std::move(look));
  };
  // A session's name runs ahead of its player's.
  for (const Session& session : match.sessions()) {
    if (session.link != nullptr && session.player != except) add(session.author.name);
  }
  for (const Player& player : match.state().players) {
    if (player.is_bot && match.is_in_use(player.id) && player.id != except) add(player.name);
  }
  return in_use;
}

}  // namespace

std::string distinct_name(const Match& match, const std::string& name, const Session* owner) {
  const std::set<std::string> in_use =
      looks_in_use(match, owner != nullptr ? owner->player : kNobody);
  const auto is_in_use = [&](const std::string& look) { return in_use.contains(look); };
  std::string candidate = name;
  for (int number = 2;; ++number) {
    const std::vector<std::string> looks = looks_of(match, candidate);
    if (std::none_of(looks.begin(), looks.end(), is_in_use) &&
        !is_reserved(match, candidate, owner != nullptr ? owner->person : "")) {
      return candidate;
    }
    const std::string suffix = concat(" (", number, ')');
    candidate = fitted(name, kMaxNameCharacters - suffix.size()) + suffix;
  }
}

Result<> rename(Match& match, Session& session, std::string_view name) {
  std::string wanted = fitted(name, kMaxNameCharacters);
  if (wanted == session.author.name) return {};
  // A name is speech too, so the muted come back under the one that they had.
  if (const auto& mute = session.rights.mute) {
    if (session.is_announced) return fail(people::describe_sanction(*mute, match.people().now()));
    wanted = match.people().read(
        [&](const people::Roll& roll) { return roll.find(session.person)->name; });
  }
  if (looks_of(match, wanted).empty()) return fail("a name needs at least one printable character");
  if (!session.speech_limit.allows(match.seconds())) return fail("you are renaming too fast");
  std::string given = distinct_name(match, wanted, &session);
  if (given != wanted) {
    const char* whose =
        is_reserved(match, wanted, session.person) ? "a staff member's" : "another player's";
    tell_of_other_name(session, concat("that name looks like ", whose), given);
  } else if (is_too_long(name, kMaxNameCharacters)) {
    tell_of_other_name(session, concat("a name has at most ", kMaxNameCharacters, " characters"),
                       given);
  }
  const bool is_theirs = given == wanted || is_name_of_own_tab(match, session, wanted);
  session.chosen_name = is_theirs && !session.rights.mute ? wanted : "";
  session.may_have_misnamed_records = true;
  set_name(match, session, given, given == wanted);
  return {};
}

void give_up_reserved_name(Match& match, Session& session) {
  if (session.person.empty() || !is_reserved(match, session.author.name, session.person)) return;
  const std::string given = distinct_name(match, session.author.name, &session);
  tell_of_other_name(session, "your name looks like a staff member's", given);
  session.chosen_name.clear();
  set_name(match, session, given, false);
}

}  // namespace qek::host
