#include "frontends/cli/commands.hpp"

#include <cstdio>
#include <memory>

#include "schemas/console_commands.hpp"
#include "schemas/room_name.hpp"
#include "server/fleet/transfer.hpp"
#include "server/net/admin/client.hpp"

namespace qek::cli {
namespace {

struct AdminOptions {
  std::string maps = "./maps";
  std::string recordings;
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

Result<std::string> answer_command(const AdminOptions& options) {
  if (!is_room_name(options.room)) return fail(in_quotes(options.room), " is not a room's name");
  const std::string line = console_line(options.words);
  const std::string& verb = options.words.front();
  const bool is_copy = verb == "copy-in" || verb == "copy-out";
  if (is_copy && options.words.size() > 1) return fail(verb, " takes its folder from --maps");
  if (database_url().empty()) {
    if (is_copy) return fail(verb, " needs QEK_DATABASE_URL");
    return net::run_admin_command(options.maps, options.room, line);
  }
  const LogLine log = [](std::string_view text) { std::fputs(concat(text, '\n').c_str(), stderr); };
  const auto postgres = database::use_postgres(database_url(), 1, log);
  if (!postgres) return fail(postgres.error());
  // Migrating a running fleet's tables would keep its servers from restarting.
  const auto ready_tables = verb == "copy-in" ? fleet::prepare_tables : fleet::check_tables;
  return ready_tables(**postgres).and_then([&] {
    if (!is_copy) return net::run_admin_command(**postgres, options.room, line);
    const fleet::Folders folders{options.maps, options.recordings};
    return verb == "copy-in" ? fleet::copy_in(**postgres, folders, log)
                             : fleet::copy_out(**postgres, folders);
  });
}

Result<Exit> run_admin(const AdminOptions& options) {
  return answer_command(options).map([](const std::string& answer) {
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
          "It needs no password, only the right to read the server's files. With\n"
          "QEK_DATABASE_URL it finds a fleet's servers there, and has two more commands: copy-in\n"
          "copies a maps folder into the database, and copy-out makes a new one from it.\n\n"
          "Examples:\n"
          "  qek admin people\n"
          "  qek admin ban 'Mad Max' 7d griefing\n"
          "  qek admin --maps /var/lib/qek/maps --room castle rollback '#3fa29c' 30",
      .options = {{.names = "--maps", .help = "The server's maps folder", .target = &options->maps},
                  {.names = "--recordings",
                   .help = "A recordings folder, for copy-in and copy-out to copy too",
                   .target = &options->recordings},
                  {.names = "--room", .help = "The room to run it in", .target = &options->room},
                  {.names = "command",
                   .help = "The command and its arguments",
                   .target = &options->words,
                   .required = true}},
      .run = [options] { return run_admin(*options); },
  };
}

}  // namespace qek::cli
