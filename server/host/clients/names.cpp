#include "server/host/clients/names.hpp"

#include <algorithm>
#include <set>

#include "schemas/speech.hpp"

namespace qek::host {
namespace {

std::vector<std::string> looks_of(const Match& match, std::string_view name) {
  if (name.empty()) return {};
  return match.options().looks_of ? match.options().looks_of(name) : std::vector{to_lower(name)};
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

std::string distinct_name(const Match& match, const std::string& name, PlayerId owner) {
  const std::set<std::string> in_use = looks_in_use(match, owner);
  const auto is_in_use = [&](const std::string& look) { return in_use.contains(look); };
  std::string candidate = name;
  for (int number = 2;; ++number) {
    const std::vector<std::string> looks = looks_of(match, candidate);
    if (std::none_of(looks.begin(), looks.end(), is_in_use)) return candidate;
    const std::string suffix = concat(" (", number, ')');
    candidate = fitted(name, kMaxNameCharacters - suffix.size()) + suffix;
  }
}

Result<> rename(Match& match, Session& session, std::string_view name) {
  const std::string wanted = fitted(name, kMaxNameCharacters);
  if (wanted == session.author.name) return {};
  if (looks_of(match, wanted).empty()) return fail("a name needs at least one printable character");
  if (!session.speech_limit.allows(match.seconds())) return fail("you are renaming too fast");
  std::string given = distinct_name(match, wanted, session.player);
  if (given != wanted) {
    session.complain(concat("that name looks like another player's, so you are ", isolated(given)));
  } else if (is_too_long(name, kMaxNameCharacters)) {
    session.complain(concat("a name has at most ", kMaxNameCharacters, " characters, so you are ",
                            isolated(given)));
  }
  if (given == session.author.name) return {};
  if (session.is_announced) {
    match.announce(concat(isolated(session.author.name), " is now ", isolated(given)), session);
  }
  session.author.name = given;
  match.submit(Rename{session.player, std::move(given)});
  return {};
}

}  // namespace qek::host
