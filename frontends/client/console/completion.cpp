#include "frontends/client/console/completion.hpp"

#include <algorithm>

#include "frontends/client/console/syntax.hpp"
#include "schemas/console_commands.hpp"

namespace qek::client {
namespace {

using console::Argument;
using console::ArgumentKind;

constexpr std::string_view kUsualDurations = "10m|1h|1d|7d|forever";

// Of a name such as "easy|normal|hard". Any other name has none.
std::vector<std::string> alternatives_in(std::string_view name) {
  std::vector<std::string> words;
  if (name.find('|') == std::string_view::npos) return words;
  for (size_t start = 0; start < name.size(); start += words.back().size() + 1) {
    words.emplace_back(name.substr(start, name.find('|', start) - start));
  }
  return words;
}

std::vector<std::string> words_for(const Argument& argument, const Client& client) {
  std::vector<std::string> words;
  switch (argument.kind) {
    case ArgumentKind::key: return {bindable_keys().begin(), bindable_keys().end()};
    case ArgumentKind::map: return client.map_names();
    case ArgumentKind::command:
      for (const console::CommandInfo& info : console::commands()) words.emplace_back(info.name);
      break;
    case ArgumentKind::rule:
      for (const RuleInfo& rule : kRules) words.emplace_back(rule.name);
      break;
    case ArgumentKind::player:
      for (const wire::RosterEntry& entry : client.roster().players) {
        if (!entry.is_bot) words.push_back(entry.name);
      }
      break;
    default: return alternatives_in(argument.name == "duration" ? kUsualDurations : argument.name);
  }
  return words;
}

// Takes the next word off `text`, if a space shows that it is finished.
std::optional<std::string_view> take_finished_word(std::string_view& text) {
  const size_t space = text.find(' ');
  if (space == std::string_view::npos) return std::nullopt;
  const std::string_view word = text.substr(0, space);
  text.remove_prefix(std::min(text.find_first_not_of(' ', space), text.size()));
  return word;
}

// Takes a handle or a player's whole name off `text`, if a space follows it. A name may hold
// spaces, so one that could still grow into another's is left.
bool take_finished_player(std::string_view& text, const Client& client) {
  if (text.starts_with('#')) return take_finished_word(text).has_value();
  const std::string typed = to_lower(text);
  size_t longest = 0;
  for (const wire::RosterEntry& entry : client.roster().players) {
    const std::string name = to_lower(entry.name);
    if (name.starts_with(typed)) return false;
    if (typed.starts_with(name + ' ')) longest = std::max(longest, name.size() + 1);
  }
  text.remove_prefix(longest);
  return longest > 0;
}

// The argument at the end of a command. `typed` is left holding what there is of it.
Argument last_argument(std::string_view& typed, const Client& client) {
  const std::optional<std::string_view> name = take_finished_word(typed);
  if (!name) return {"", ArgumentKind::command};
  const console::CommandInfo* command = console::find_command(*name);
  if (command == nullptr) return {};
  const bool is_map_vote =
      command->verb == console::Verb::vote && to_lower(typed).starts_with("map ");
  for (const Argument& argument : command->arguments) {
    if (argument.kind == ArgumentKind::text && command->verb == console::Verb::bind) {
      return last_argument(typed, client);
    }
    if (argument.kind != ArgumentKind::player) {
      if (!take_finished_word(typed)) return argument;
    } else if (is_map_vote) {
      return {"", ArgumentKind::map};
    } else if (!take_finished_player(typed, client)) {
      return argument;
    }
  }
  return {};
}

// In bytes, ignoring letter case, and never inside a character.
size_t shared_start(const std::string& a, const std::string& b) {
  const std::string first = to_lower(a);
  const std::string second = to_lower(b);
  size_t length =
      std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first - first.begin();
  while (!is_utf8(first.substr(0, length))) --length;
  return length;
}

}  // namespace

Completion complete(std::string_view line, const Client& client) {
  std::string_view typed = split_commands(line).back();
  std::vector<std::string> choices = words_for(last_argument(typed, client), client);
  const std::string start = to_lower(typed);
  std::erase_if(choices, [&](const auto& choice) { return !to_lower(choice).starts_with(start); });
  if (choices.empty()) return {std::string(line)};

  const std::string_view before = line.substr(0, line.size() - typed.size());
  if (choices.size() == 1) return {concat(before, choices.front(), ' ')};
  // By a heap, which is much less for the page to download than std::sort.
  std::partial_sort(choices.begin(), choices.end(), choices.end());
  std::string agreed = choices.front();
  for (const std::string& choice : choices) agreed.resize(shared_start(agreed, choice));
  return {concat(before, agreed), std::move(choices)};
}

}  // namespace qek::client
