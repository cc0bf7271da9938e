#include "schemas/console_commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/state.hpp"

namespace qek::console {
namespace {

constexpr std::array<std::string_view, 4> kBlanks{" ", "\t", "\xC2\xA0", "\xE2\x80\xAF"};

constexpr Argument range_of(float Rules::*member) {
  const RuleInfo& info = *std::find_if(kRules.begin(), kRules.end(),
                                       [&](const RuleInfo& rule) { return rule.member == member; });
  return {"n", ArgumentKind::number, info.min, info.max};
}

// A CommandInfo that allocates nothing, so that the table is a constant, and less to download.
struct Row {
  struct Arguments {
    constexpr Arguments(std::initializer_list<Argument> given) {
      for (const Argument& argument : given) list[count++] = argument;
    }
    std::array<Argument, 3> list{};
    uint8_t count = 0;
  };

  Verb verb;
  std::string_view name;
  Runs runs;
  Needs needs;
  size_t required_arguments;
  Arguments arguments;
  std::string_view help;
};

using Kind = ArgumentKind;
constexpr Runs kClient = Runs::client;
constexpr Runs kHost = Runs::host;
constexpr Needs kAnyone = Needs::nothing;
constexpr Needs kAdmin = Needs::admin;

constexpr Argument fraction(std::string_view label) { return {label, Kind::number, 0, 1}; }
constexpr Argument place(std::string_view label) { return {label, Kind::number, 0, kWorldSize}; }

constexpr Argument kMap{"name", Kind::map};
constexpr Argument kKey{"key", Kind::key};
constexpr Argument kSkill{"easy|normal|hard", Kind::skill};
constexpr Argument kPlayer{"player", Kind::player};
// These follow a player, whose name may hold spaces, so the host tells them apart.
constexpr Argument kDuration{"duration"};
constexpr Argument kReason{"reason"};

using enum Verb;
// clang-format off
constexpr auto kRows = std::to_array<Row>({
  {help, "help", kClient, kAnyone, 0, {{"command", Kind::command}}, "list the commands, or explain one"},
  {clear, "clear", kClient, kAnyone, 0, {}, "clear the log"},
  {pos, "pos", kClient, kAnyone, 0, {}, "print your position"},
  {players, "players", kClient, kAnyone, 0, {}, "list players and bots, with their health"},
  {stl, "stl", kClient, kAnyone, 0, {}, "download the world as map.stl"},
  {download, "download", kClient, kAnyone, 0, {}, "download the map, with its spawns, zones and rules"},
  {grid, "grid", kClient, kAnyone, 0, {{"size", Kind::integer, 2, 512}}, "the editor's grid size"},
  {mat, "mat", kClient, kAnyone, 0, {{"n", Kind::integer, 0, kMaterialCount - 1}}, "the editor's material"},
  {sign, "sign", kClient, kAnyone, 1, {{"text", Kind::text}}, "put up a sign where the editor points, or reword the chosen one"},
  {noclip, "noclip", kClient, kAnyone, 0, {}, "open or close the editor"},
  {fov, "fov", kClient, kAnyone, 0, {{"degrees", Kind::number, 30, 150}}, "vertical field of view"},
  {sensitivity, "sensitivity", kClient, kAnyone, 0, {{"n", Kind::number, 0.00001F, 1}}, "radians for each count of the mouse"},
  {skybox, "skybox", kClient, kAnyone, 3, {fraction("r"), fraction("g"), fraction("b")}, "the colour of the sky"},
  {volume, "volume", kClient, kAnyone, 0, {fraction("n")}, "how loud the game is"},
  {netgraph, "netgraph", kClient, kAnyone, 0, {}, "show or hide ping, frame time and corrections"},
  {bind, "bind", kClient, kAnyone, 0, {kKey, {"command", Kind::text}}, "run a command on a key, such as KeyG"},
  {unbind, "unbind", kClient, kAnyone, 1, {kKey}, "remove a bind"},
  {speed, "speed", kClient, kAnyone, 0, {range_of(&Rules::move_speed)}, "running speed; on a server, your prediction only"},
  {gravity, "gravity", kClient, kAnyone, 0, {range_of(&Rules::gravity)}, "gravity; on a server, your prediction only"},
  {desync, "desync", kClient, kAnyone, 0, {}, "download a report of your last seconds of prediction"},
  {name, "name", kHost, kAnyone, 1, {{"name", Kind::text}}, "rename yourself"},
  {say, "say", kHost, kAnyone, 1, {{"text", Kind::text}}, "chat"},
  {kill, "kill", kHost, kAnyone, 0, {}, "respawn"},
  {maps, "maps", kHost, kAnyone, 0, {}, "list the maps"},
  {rule, "rule", kHost, Needs::admin_to_set, 0, {{"name", Kind::rule}, {"value", Kind::number}}, "show the map's rules, or set one"},
  {rules, "rules", kHost, kAdmin, 1, {{"arena", Kind::text}}, "give the map the movement of the large shipped maps"},
  {title, "title", kHost, Needs::admin_to_set, 0, {{"text", Kind::text}}, "show the map's title, or set it"},
  {login, "login", kHost, kAnyone, 1, {{"password", Kind::text}}, "become an admin"},
  {logout, "logout", kHost, kAnyone, 0, {}, "stop being one"},
  {people, "people", kHost, kAnyone, 0, {}, "list people, with their handles and roles"},
  {ignore, "ignore", kHost, kAnyone, 1, {kPlayer}, "hide a player's chat"},
  {unignore, "unignore", kHost, kAnyone, 1, {kPlayer}, "show it again"},
  {vote, "vote", kHost, kAnyone, 1, {{"yes|no|map|kick", Kind::word}, {"name", Kind::player}}, "vote, while no admin is here"},
  {rooms, "rooms", kHost, kAnyone, 0, {}, "list the rooms"},
  {room, "room", kHost, Needs::admin_to_set, 0, {{"listed|unlisted", Kind::word}}, "show this room, or set whether it is listed"},
  {tp, "tp", kHost, Needs::builder, 3, {place("x"), place("y"), place("z")}, "teleport"},
  {god, "god", kHost, kAdmin, 0, {}, "turn immunity on or off"},
  {hp, "hp", kHost, kAdmin, 1, {{"n", Kind::integer, 0, kMaxHealth}}, "set your health"},
  {give, "give", kHost, kAdmin, 0, {}, "restore your health to 100"},
  {save, "save", kHost, Needs::builder, 0, {kMap}, "write a copy of the map"},
  {load, "load", kHost, kAdmin, 0, {kMap}, "switch everyone to another map"},
  {blankmap, "blankmap", kHost, kAdmin, 1, {kMap}, "start an empty map"},
  {newmap, "newmap", kHost, kAdmin, 0, {}, "regenerate the default arena and switch to it"},
  {restore, "restore", kHost, kAdmin, 1, {kMap}, "bring back a shipped map as it came"},
  {addbot, "addbot", kHost, kAdmin, 0, {kSkill}, "add a bot"},
  {delbot, "delbot", kHost, kAdmin, 0, {}, "remove the newest bot"},
  {botskill, "botskill", kHost, kAdmin, 1, {kSkill}, "set every bot's skill"},
  {kick, "kick", kHost, kAdmin, 1, {kPlayer, kReason}, "disconnect a player"},
  {ban, "ban", kHost, kAdmin, 1, {kPlayer, kDuration, kReason}, "keep a player and their address out"},
  {banid, "banid", kHost, kAdmin, 1, {kPlayer, kDuration, kReason}, "keep a player out, but not their address"},
  {unban, "unban", kHost, kAdmin, 1, {{"name", Kind::text}}, "lift a ban"},
  {mute, "mute", kHost, kAdmin, 1, {kPlayer, kDuration, kReason}, "stop a player from chatting"},
  {unmute, "unmute", kHost, kAdmin, 1, {kPlayer}, "lift a mute"},
  {grant, "grant", kHost, kAdmin, 1, {kPlayer}, "let a player edit"},
  {revoke, "revoke", kHost, kAdmin, 1, {kPlayer, kDuration, kReason}, "stop a player from editing"},
  {unrevoke, "unrevoke", kHost, kAdmin, 1, {kPlayer}, "lift a revoke"},
  {bans, "bans", kHost, kAdmin, 0, {}, "list bans, mutes and revokes"},
  {rollback, "rollback", kHost, kAdmin, 1, {kPlayer, {"minutes"}}, "take a player's edits out of the map"},
  {unrollback, "unrollback", kHost, kAdmin, 0, {}, "undo the map's last rollback"},
  {blame, "blame", kHost, kAdmin, 3, {place("x"), place("y"), place("z")}, "show who last changed the cube there"},
  {deleteroom, "deleteroom", kHost, kAdmin, 1, {{"name", Kind::word}}, "delete a room, with its maps"},
  {publish, "publish", kHost, Needs::moderator, 0, {kMap}, "save this room's map in the library"},
  {audit, "audit", kHost, Needs::moderator, 0, {kPlayer}, "show who did and said what"},
  {builder, "builder", kHost, Needs::moderator, 1, {kPlayer}, "let a player edit, save and teleport in every room"},
  {demote, "demote", kHost, Needs::moderator, 1, {kPlayer}, "take a player's role away"},
  {moderator, "moderator", kHost, Needs::owner, 1, {kPlayer}, "make a player an admin, with no password"},
});
// clang-format on

std::array<CommandInfo, kRows.size()> make_table() {
  std::array<CommandInfo, kRows.size()> table;
  for (size_t i = 0; i < kRows.size(); ++i) {
    const Row& row = kRows[i];
    const auto& [list, count] = row.arguments;
    table[i] = {row.verb, row.name, row.runs, row.needs, row.required_arguments, {}, row.help};
    table[i].arguments = std::vector(list.begin(), list.begin() + count);
  }
  return table;
}

size_t trailing_blank(std::string_view text) {
  for (const std::string_view blank : kBlanks) {
    if (text.ends_with(blank)) return blank.size();
  }
  return 0;
}

std::string_view trimmed(std::string_view text) {
  while (const size_t bytes = leading_blank(text)) text.remove_prefix(bytes);
  while (const size_t bytes = trailing_blank(text)) text.remove_suffix(bytes);
  return text;
}

bool has_range(const Argument& argument) { return argument.min < argument.max; }

Result<float> read_number(const Argument& argument, std::string_view word) {
  const bool is_integer = argument.kind == ArgumentKind::integer;
  if (!is_integer && argument.kind != ArgumentKind::number) return 0.0F;
  // As in `tp 1, 2, 3`. A comma inside a word could be a decimal mark, so that is refused.
  if (word.size() > 1 && word.ends_with(',')) word.remove_suffix(1);
  const std::optional<double> number = parse_number(word);
  if (has_decimal_comma(word)) return fail(describe_decimal_comma(word));
  if (!number) return fail(in_quotes(word), " is not a number");
  const auto value = static_cast<float>(*number);
  if (is_integer && std::floor(value) != value) {
    return fail(in_quotes(word), " is not a whole number");
  }
  if (has_range(argument) && (value < argument.min || value > argument.max)) {
    return fail(in_quotes(word), " is not from ", argument.min, " to ", argument.max);
  }
  return value;
}

}  // namespace

std::span<const CommandInfo> commands() {
  static const auto table = make_table();
  return table;
}

const CommandInfo& command_for(Verb verb) {
  return *std::find_if(commands().begin(), commands().end(),
                       [&](const CommandInfo& command) { return command.verb == verb; });
}

const CommandInfo* find_command(std::string_view name) {
  const std::string lower = to_lower(name);
  for (const CommandInfo& command : commands()) {
    if (command.name == lower) return &command;
  }
  return nullptr;
}

size_t leading_blank(std::string_view text) {
  for (const std::string_view blank : kBlanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::string_view take_word(std::string_view& line) {
  size_t end = 0;
  while (end < line.size() && leading_blank(line.substr(end)) == 0) ++end;
  const std::string_view word = line.substr(0, end);
  line = trimmed(line.substr(end));
  return word;
}

std::string usage(const CommandInfo& command) {
  std::string text(command.name);
  for (size_t i = 0; i < command.arguments.size(); ++i) {
    const Argument& argument = command.arguments[i];
    std::string label(argument.name);
    if (has_range(argument) && command.arguments.size() == 1) {
      label = concat(argument.min, "..", argument.max);
    }
    text += i < command.required_arguments ? concat(" <", label, '>') : concat(" [", label, ']');
  }
  return text;
}

Needs Invocation::needs() const {
  if (command->needs != Needs::admin_to_set) return command->needs;
  return words.size() == command->arguments.size() ? Needs::admin : Needs::nothing;
}

Result<Invocation> parse(std::string_view line) {
  line = trimmed(line);
  const std::string_view name = take_word(line);
  const CommandInfo* command = find_command(name);
  if (command == nullptr) return fail("unknown command ", in_quotes(name), "; try help");

  Invocation invocation{command};
  for (const Argument& argument : command->arguments) {
    if (line.empty()) break;
    const bool takes_rest =
        argument.kind == ArgumentKind::text || argument.kind == ArgumentKind::player;
    const std::string_view word = takes_rest ? std::exchange(line, {}) : take_word(line);
    const Result<float> number = read_number(argument, word);
    if (!number) return fail(number.error(), "; usage: ", usage(*command));
    invocation.words.emplace_back(word);
    invocation.numbers.push_back(*number);
  }
  if (!line.empty() || invocation.words.size() < command->required_arguments) {
    return fail("usage: ", usage(*command));
  }
  return invocation;
}

}  // namespace qek::console
