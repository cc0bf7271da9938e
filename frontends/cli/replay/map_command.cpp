#include <algorithm>
#include <cstdio>
#include <memory>
#include <set>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/map_history.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/author_filter.hpp"
#include "schemas/map_script.hpp"
#include "server/store/files/map_files.hpp"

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
              format_hash(edit.origin.identity).c_str(), printable(edit.author, SIZE_MAX).c_str(),
              describe(edit.change).c_str());
}

void print_edit_as_json(const PastEdit& edit) {
  using replay::as_value;
  const std::string line =
      json_line({as_value("number", edit.number), as_value("when", edit.when),
                 as_value("identity", edit.origin.identity), as_value("author", edit.author),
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

// Whoever has made an edit under one of these names or identities, whatever they were called then.
class Authors {
 public:
  explicit Authors(const std::vector<std::string>& wanted)
      : wanted_(wanted.begin(), wanted.end()), unseen_(wanted_) {}

  void learn_from(const PastEdit& edit) {
    if (edit.origin.tag) tagged_.push_back(edit.origin);
    for (const std::string& who : {edit.author, format_hash(edit.origin.identity)}) {
      if (!wanted_.contains(who)) continue;
      unseen_.erase(who);
      found_.emplace(edit.origin.identity, edit.visit);
    }
  }

  bool wrote(const PastEdit& edit) const {
    return found_.contains({edit.origin.identity, edit.visit});
  }
  // Only logs have tags, and a log has no visits.
  replay::AuthorFilter filter_from(const Map& base) const {
    return {base, tagged_, [&](size_t i) { return found_.contains({tagged_[i].identity, 0}); }};
  }
  bool names(const std::string& name) const { return wanted_.contains(name); }
  const std::set<std::string>& unseen() const { return unseen_; }

 private:
  std::set<std::string> wanted_;
  std::set<std::string> unseen_;
  std::set<std::pair<uint64_t, uint32_t>> found_;
  std::vector<replay::EditOrigin> tagged_;
};

Result<Exit> write_without(const ReplayMapArguments& arguments, const Authors& authors) {
  replay::AuthorFilter filter = authors.filter_from({});
  std::set<std::string> other_names;
  int kept = 0;
  int left_out = 0;
  const auto on_edit = [&](const PastEdit& edit) {
    const auto fate = filter.add(edit.origin, authors.wrote(edit), edit.change, edit.result);
    if (fate != replay::AuthorFilter::Fate::kept) {
      if (!authors.names(edit.author)) other_names.insert(edit.author);
      ++left_out;
    } else {
      ++kept;
    }
  };
  const auto on_map = [&](const Map& map) { filter = authors.filter_from(map); };
  const auto mismatch = walk_history(arguments.files, arguments.until, {on_map, on_edit});
  if (!mismatch || !mismatch->empty()) return mismatch.map(exit_after);
  for (const std::string& name : other_names) {
    std::fprintf(stderr, "left out the edits that the same author made as %s\n",
                 in_quotes(name).c_str());
  }
  return store::save_map(arguments.output, filter.map()).map([&] {
    report_written(arguments, kept, left_out);
    return Exit::fine;
  });
}

Result<Exit> write_past_map(const ReplayMapArguments& arguments) {
  for (const std::string& file : arguments.files) {
    if (store::would_overwrite(arguments.output, file)) {
      return fail(arguments.output, ": writing it would overwrite ", file);
    }
  }
  Authors authors(arguments.without);
  if (arguments.without.empty()) return write_without(arguments, authors);
  if (std::any_of(arguments.files.begin(), arguments.files.end(), store::is_stream)) {
    return fail("--without reads its input twice, so it needs a file and not a pipe");
  }
  const auto learn = [&](const PastEdit& edit) { authors.learn_from(edit); };
  const auto mismatch = walk_history(arguments.files, arguments.until, {[](const Map&) {}, learn});
  if (!mismatch || !mismatch->empty()) return mismatch.map(exit_after);
  if (!authors.unseen().empty()) {
    return fail("no edit is by ", in_quotes(*authors.unseen().begin()),
                "; leave out -o to list them all");
  }
  return write_without(arguments, authors);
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
