#include <algorithm>
#include <cstdio>
#include <memory>
#include <set>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/map_history.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/edit_filter.hpp"
#include "schemas/map_script.hpp"
#include "server/store/map_files.hpp"

namespace qek::cli {
namespace {

struct ReplayMapArguments {
  std::vector<std::string> files;
  Moment until;
  std::vector<std::string> without;
  std::string output;
  bool json = false;
};

Exit exit_after(const std::string& mismatch) {
  if (mismatch.empty()) return Exit::fine;
  std::fprintf(stderr, "qek: %s\n", mismatch.c_str());
  return Exit::mismatch;
}

void print_edit(const PastEdit& edit) {
  std::printf("%6u  %s  %s  %-16s  %s\n", edit.number, edit.when.c_str(),
              format_hash(edit.identity).c_str(), printable(edit.author, SIZE_MAX).c_str(),
              describe(edit.change).c_str());
}

void print_edit_as_json(const PastEdit& edit) {
  using replay::as_value;
  const std::string line =
      json_line({as_value("number", edit.number), as_value("when", edit.when),
                 as_value("identity", edit.identity), as_value("author", edit.author),
                 as_value("change", edit.change)});
  std::fputs(line.c_str(), stdout);
}

void report_written(const ReplayMapArguments& arguments, int kept, int left_out) {
  using replay::as_value;
  if (arguments.json) {
    const std::string line = json_line({as_value("file", arguments.output), as_value("kept", kept),
                                        as_value("left_out", left_out)});
    std::fputs(line.c_str(), stdout);
  } else {
    std::fprintf(stderr, "wrote %s; edits kept: %d, left out: %d\n", arguments.output.c_str(), kept,
                 left_out);
  }
}

Result<Exit> list_edits(const ReplayMapArguments& arguments) {
  if (!arguments.without.empty()) return fail("--without needs a map to write: add -o FILE.cmap");
  const auto print = arguments.json ? print_edit_as_json : print_edit;
  return walk_history(arguments.files, arguments.until, {[](const Map&) {}, print}).map(exit_after);
}

Result<Exit> write_past_map(const ReplayMapArguments& arguments) {
  for (const std::string& file : arguments.files) {
    if (store::would_overwrite(arguments.output, file)) {
      return fail(arguments.output, ": writing it would overwrite ", file);
    }
  }
  replay::EditFilter filter({});
  std::set<std::string> unseen(arguments.without.begin(), arguments.without.end());
  int kept = 0;
  int left_out = 0;
  const auto on_edit = [&](const PastEdit& edit) {
    const std::string identity = format_hash(edit.identity);
    const auto is_author = [&](const std::string& who) {
      return who == edit.author || who == identity;
    };
    if (std::none_of(arguments.without.begin(), arguments.without.end(), is_author)) {
      filter.keep(edit.identity, edit.change, edit.result);
      ++kept;
    } else {
      filter.leave_out(edit.result);
      std::erase_if(unseen, is_author);
      ++left_out;
    }
  };
  const auto on_map = [&](const Map& map) { filter = replay::EditFilter(map); };
  const auto mismatch = walk_history(arguments.files, arguments.until, {on_map, on_edit});
  if (!mismatch || !mismatch->empty()) return mismatch.map(exit_after);
  if (!unseen.empty()) {
    return fail("no edit is by ", in_quotes(*unseen.begin()), "; leave out -o to list them all");
  }
  return store::save_map(arguments.output, filter.map()).map([&] {
    report_written(arguments, kept, left_out);
    return Exit::fine;
  });
}

Result<Exit> run_replay_map(const ReplayMapArguments& arguments) {
  if (arguments.until.edit && arguments.until.tick) return fail("give --edit or --tick, not both");
  return arguments.output.empty() ? list_edits(arguments) : write_past_map(arguments);
}

}  // namespace

Subcommand replay_map_command() {
  const auto arguments = std::make_shared<ReplayMapArguments>();
  return {
      .name = "map",
      .help = "Write a map as it stood at any edit or tick, or list its edits.",
      .footer =
          "Examples:\n"
          "  qek replay map maps/default.qekl\n"
          "  qek replay map maps/default.qekl --without Mallory -o maps/mended.cmap\n"
          "  qek replay map match.qekr --tick 3600 -o then.cmap",
      .options = {{"files", "A recording, or one map's edit logs from oldest to newest",
                   &arguments->files, true},
                  {"--edit", "Stop after this edit; 0 is the start", &arguments->until.edit, false,
                   kTickRange},
                  {"--tick", "Stop at this tick of a recording", &arguments->until.tick, false,
                   kTickRange},
                  {"--without", "Leave out an author's edits, by name or by identity",
                   &arguments->without},
                  {"-o,--output", "The .cmap, .qekmap or .edits to write; else edits are listed",
                   &arguments->output},
                  {"--json", "Print one JSON object for each edit, or for the map",
                   &arguments->json}},
      .run = [arguments] { return run_replay_map(*arguments); },
  };
}

}  // namespace qek::cli
