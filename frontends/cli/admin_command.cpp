#include "frontends/cli/commands.hpp"

#include <cstdio>
#include <memory>

#include "schemas/console_commands.hpp"
#include "schemas/room_name.hpp"
#include "server/net/admin/client.hpp"

namespace qek::cli {
namespace {

struct AdminOptions {
  std::string maps = "./maps";
  std::string room{kMainRoom};
  std::vector<std::string> words;
};

// The shell has taken the quotes off a name with spaces, and the console needs them back.
std::string console_line(const std::vector<std::string>& words) {
  const console::CommandInfo* command = console::find_command(words.front());
  std::string line = words.front();
  for (size_t i = 1; i < words.size(); ++i) {
    const bool is_name = command != nullptr && i <= command->arguments.size() &&
                         command->arguments[i - 1].kind == console::ArgumentKind::player;
    const bool needs_quotes = is_name && words[i].find(' ') != std::string::npos;
    line += needs_quotes ? concat(" \"", words[i], '"') : concat(' ', words[i]);
  }
  return line;
}

Result<Exit> run_admin(const AdminOptions& options) {
  if (!is_room_name(options.room)) return fail(in_quotes(options.room), " is not a room's name");
  return net::run_admin_command(options.maps, options.room, console_line(options.words))
      .map([](const std::string& answer) {
        if (!answer.empty()) std::puts(answer.c_str());
        return Exit::fine;
      });
}

}  // namespace

Subcommand admin_command() {
  const auto options = std::make_shared<AdminOptions>();
  return {
      .name = "admin",
      .help = "Run a console command in a running server, as its owner.",
      .footer =
          "It needs no password, only the right to read the server's files.\n\n"
          "Examples:\n"
          "  qek admin people\n"
          "  qek admin ban 'Mad Max' 7d griefing\n"
          "  qek admin --maps /var/lib/qek/maps --room castle rollback '#3fa29c' 30",
      .options = {{.names = "--maps", .help = "The server's maps folder", .target = &options->maps},
                  {.names = "--room", .help = "The room to run it in", .target = &options->room},
                  {.names = "command",
                   .help = "The command and its arguments",
                   .target = &options->words,
                   .required = true}},
      .run = [options] { return run_admin(*options); },
  };
}

}  // namespace qek::cli
