#include "frontends/cli/commands.hpp"

#include <cstdio>
#include <memory>

#include "server/database/backup.hpp"

namespace qek::cli {
namespace {

struct BackupOptions {
  std::string maps = "./maps";
  std::string copy;
};

Result<Exit> run_backup(const BackupOptions& options) {
  return database::back_up(options.maps, options.copy).map([&](size_t files) {
    std::puts(concat(options.copy, ": ", files, files == 1 ? " file" : " files").c_str());
    return Exit::fine;
  });
}

}  // namespace

Subcommand backup_command() {
  const auto options = std::make_shared<BackupOptions>();
  return {
      .name = "backup",
      .help = "Copy a maps folder, with its records, even while its server runs.",
      .footer =
          "To restore, stop the server and put the copy in the folder's place.\n\n"
          "Example:\n"
          "  qek backup --maps /var/lib/qek/maps qek-backup",
      .options = {{.names = "--maps", .help = "The server's maps folder", .target = &options->maps},
                  {.names = "copy",
                   .help = "The new folder to make",
                   .target = &options->copy,
                   .required = true}},
      .run = [options] { return run_backup(*options); },
  };
}

}  // namespace qek::cli
