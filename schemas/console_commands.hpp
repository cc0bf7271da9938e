#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schemas/result.hpp"

// The one table of console commands. Help, usage errors, ranges, completion and privileges all come
// from it, on the client and on the host.
namespace qek::console {

enum class Verb : uint8_t {
  help,
  clear,
  pos,
  players,
  stl,
  download,
  grid,
  mat,
  noclip,
  fov,
  sensitivity,
  skybox,
  volume,
  netgraph,
  bind,
  unbind,
  speed,
  gravity,
  desync,
  name,
  say,
  kill,
  maps,
  rule,
  login,
  tp,
  god,
  hp,
  give,
  save,
  load,
  blankmap,
  newmap,
  restore,
  addbot,
  delbot,
  botskill,
  kick,
  ban,
  unban,
  grant,
  revoke,
  rules,
  title,
  sign,
  logout,
  people,
  ignore,
  unignore,
  vote,
  room,
  rooms,
  banid,
  mute,
  unmute,
  unrevoke,
  bans,
  deleteroom,
  builder,
  demote,
  publish,
  audit,
  moderator,
  rollback,
  unrollback,
  blame,
};

enum class Runs : uint8_t { client, host };

// Everyone has every privilege when the server has no password. An admin is a moderator, the owner,
// or in a room its creator.
enum class Needs : uint8_t { nothing, admin, admin_to_set, builder, moderator, owner };

enum class ArgumentKind : uint8_t {
  number,
  integer,
  key,      // one word
  map,      // one word
  command,  // one word
  rule,     // one word
  skill,    // one word
  player,   // the rest of the line: a name or an id
  text,     // the rest of the line
  word,
};

struct Argument {
  std::string_view name;
  ArgumentKind kind = ArgumentKind::text;
  float min = 0;
  float max = 0;
};

struct CommandInfo {
  Verb verb;
  std::string_view name;
  Runs runs;
  Needs needs;
  size_t required_arguments;
  std::vector<Argument> arguments;
  std::string_view help;
};

std::span<const CommandInfo> commands();
const CommandInfo& command_for(Verb verb);
const CommandInfo* find_command(std::string_view name);  // in any letter case

// The length of the space or tab that starts `text`, or 0. No-break spaces count, since text that
// is copied from a web page has them.
size_t leading_blank(std::string_view text);

// Takes the first word off a line that starts with one, and the blanks after it.
std::string_view take_word(std::string_view& line);

// Such as "fov [30..150]".
std::string usage(const CommandInfo& command);

struct Invocation {
  const CommandInfo* command = nullptr;
  std::vector<std::string> words;  // the arguments that were given
  std::vector<float> numbers;      // beside them; 0 for one that is no number

  // Never admin_to_set.
  Needs needs() const;
  // Whether it needs any privilege.
  bool needs_admin() const { return needs() != Needs::nothing; }
};

// Reads one command, and checks its arguments against the table.
Result<Invocation> parse(std::string_view line);

}  // namespace qek::console
