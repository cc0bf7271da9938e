#include "server/host/people/lookup.hpp"

#include <algorithm>

#include "schemas/console_commands.hpp"
#include "schemas/speech.hpp"
#include "server/people/duration.hpp"

namespace qek::host {
namespace {

constexpr size_t kMostNamesakesListed = 5;

// One way to split a command's text.
struct Reading {
  std::string_view name;
  std::string_view rest;
};

// The longest name first.
std::vector<Reading> readings_of(std::string_view text) {
  std::vector<Reading> readings;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view word = console::take_word(rest);
    const std::string_view name(text.data(), word.data() + word.size() - text.data());
    if (count_characters(name) > kMaxNameCharacters + 2) break;
    if (without_quotes(name) != name) readings.push_back({without_quotes(name), rest});
    readings.push_back({name, rest});
  }
  std::reverse(readings.begin(), readings.end());
  return readings;
}

Session* find_session(Match& match, const auto& is_wanted) {
  for (Session& session : match.sessions()) {
    if (session.link != nullptr && !session.person.empty() && is_wanted(session)) return &session;
  }
  return nullptr;
}

Named named_session(Session& session, std::string_view rest) {
  return {session.person,          session.handle, session.author.name,
          session.author.identity, &session,       rest};
}

Named named_person(Match& match, const people::Person& person, std::string_view rest) {
  Session* session =
      find_session(match, [&](const Session& each) { return each.person == person.identity; });
  return {person.identity, person.handle, person.name, person.author, session, rest};
}

std::string describe_namesakes(std::vector<const people::Person*> namesakes, int64_t now) {
  std::sort(namesakes.begin(), namesakes.end(),
            [](const auto* a, const auto* b) { return a->seen_at > b->seen_at; });
  std::string text =
      concat("several people were called ", in_quotes(namesakes.front()->name), "; give a handle:");
  namesakes.resize(std::min(namesakes.size(), kMostNamesakesListed));
  for (const people::Person* person : namesakes) {
    text += concat(person == namesakes.front() ? " " : ", ", person->handle, " (seen ",
                   people::describe_duration(now - person->seen_at), " ago)");
  }
  return text;
}

Result<Named> find_among(Match& match, const people::Roll& roll, const people::Actor& asker,
                         const std::vector<Reading>& readings, Reach reach) {
  // A handle comes first, or a name that starts with another's handle could stand in for them.
  for (const Reading& reading : readings) {
    const people::Person* person = roll.find_handle(to_lower(reading.name));
    if (person == nullptr) continue;
    Named named = named_person(match, *person, reading.rest);
    if (named.session != nullptr || (reach == Reach::known && is_known_to(asker, *person))) {
      return named;
    }
  }
  for (const Reading& reading : readings) {
    const std::string name = to_lower(reading.name);
    Session* session =
        find_session(match, [&](const Session& s) { return concat(s.player) == name; });
    if (session == nullptr) {
      session =
          find_session(match, [&](const Session& s) { return to_lower(s.author.name) == name; });
    }
    if (session != nullptr) return named_session(*session, reading.rest);
    if (reach == Reach::present) continue;

    std::vector<const people::Person*> namesakes;
    for (const auto& [identity, person] : roll.everyone()) {
      if (person.name.size() == name.size() && to_lower(person.name) == name &&
          is_known_to(asker, person)) {
        namesakes.push_back(&person);
      }
    }
    if (namesakes.size() == 1) return named_person(match, *namesakes.front(), reading.rest);
    if (!namesakes.empty()) return fail(describe_namesakes(std::move(namesakes), asker.now));
  }
  return fail(kNoSuchPlayer, in_quotes(readings.empty() ? "" : readings.back().name),
              "; `people` lists them");
}

}  // namespace

Result<Named> find_person(Match& match, const people::Actor& asker, std::string_view text,
                          Reach reach) {
  if (!is_utf8(text)) return fail("that is not UTF-8");
  std::vector<Reading> readings = readings_of(text);
  if (readings.empty()) readings.push_back({text});
  return match.people().read(
      [&](const people::Roll& roll) { return find_among(match, roll, asker, readings, reach); });
}

Result<Named> find_only_person(Match& match, const people::Actor& asker, std::string_view text,
                               Reach reach) {
  const std::vector<Reading> readings{{text}, {without_quotes(text)}};
  return match.people().read(
      [&](const people::Roll& roll) { return find_among(match, roll, asker, readings, reach); });
}

std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() > 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace qek::host
