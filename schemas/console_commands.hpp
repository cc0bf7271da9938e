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
};

enum class Runs : uint8_t { client, host };

// Everyone is an admin when the server has no password.
enum class Needs : uint8_t { nothing, admin, admin_to_set };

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

// Such as "fov [30..150]".
std::string usage(const CommandInfo& command);

struct Invocation {
  const CommandInfo* command = nullptr;
  std::vector<std::string> words;  // the arguments that were given
  std::vector<float> numbers;      // beside them; 0 for one that is no number

  bool needs_admin() const;
};

// Reads one command, and checks its arguments against the table.
Result<Invocation> parse(std::string_view line);

}  // namespace qek::console
