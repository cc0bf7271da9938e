#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/rewrite.hpp"
#include "server/store/files.hpp"

namespace qek::cli {
namespace {

struct RewriteOptions {
  std::string file;
  std::string output;
  std::optional<int> from;
  std::optional<int> to;
  bool json = false;
};

Result<replay::Replayer> open_to_rewrite(const RewriteOptions& options, Progress& progress) {
  if (store::is_same_file(options.file, options.output)) {
    return fail("the output would replace the recording itself");
  }
  return progress.open_recording(options.file, options.from);
}

Result<Exit> run_cut(const RewriteOptions& options) {
  using replay::as_value;
  Progress progress("cutting", {options.file});
  Result<replay::Replayer> replayer = open_to_rewrite(options, progress);
  if (!replayer) return fail_in(options.file, replayer.error());
  const uint32_t first_tick = replayer->state().tick;
  const uint32_t last_tick = options.to ? *options.to : UINT32_MAX;
  if (last_tick < first_tick) return fail("--to ", last_tick, " is before tick ", first_tick);
  const Result<replay::Cut> cut = replay::cut(std::move(*replayer), last_tick);
  if (!cut) return fail_in(options.file, cut.error());
  if (const Result<> written = store::replace_file(options.output, cut->file); !written) {
    return fail(written.error());
  }

  const char* note =
      cut->last_tick > last_tick ? "; it has a desync, and runs on until its state is known" : "";
  progress.print(
      options.json
          ? json_line({as_value("file", options.output), as_value("first_tick", first_tick),
                       as_value("last_tick", cut->last_tick),
                       replay::count_value("bytes", cut->file.size())})
          : concat(options.output, ": ticks ", first_tick, " to ", cut->last_tick, ", ",
                   counted(cut->file.size(), "byte"), note, '\n'));
  return Exit::fine;
}

std::string what_moved(const replay::Rerecorded& outcome) {
  if (!outcome.first_moved_tick) {
    return concat("Nothing moved in ", counted(outcome.ticks, "tick"), ".\n");
  }
  std::string text = concat("The match first moves at tick ", *outcome.first_moved_tick, ".\n");
  if (outcome.moved_state_tick) {
    text += concat("At tick ", *outcome.moved_state_tick, ":\n",
                   format_differences(outcome.moved, "recorded", "now"));
  } else {
    text += "No state that the recording holds is changed.\n";
  }
  if (!outcome.moved_at_end.empty()) {
    text += "At the end:\n" + format_differences(outcome.moved_at_end, "recorded", "now");
  }
  return text + concat("Kills: ", outcome.old_kills, " recorded, ", outcome.new_kills, " now.\n");
}

Result<Exit> run_rerecord(const RewriteOptions& options) {
  using replay::as_value;
  Progress progress("rerecording", {options.file});
  const auto outcome = open_to_rewrite(options, progress).and_then(replay::rerecord);
  if (!outcome) return fail_in(options.file, outcome.error());
  if (!options.output.empty()) {
    const Result<> written = store::replace_file(options.output, outcome->file);
    if (!written) return fail(written.error());
  }
  progress.print(!options.json
                     ? what_moved(*outcome)
                     : json_line({as_value("file", options.file), as_value("ticks", outcome->ticks),
                                  as_value("first_moved_tick", outcome->first_moved_tick),
                                  as_value("state_tick", outcome->moved_state_tick),
                                  as_value("differences", outcome->moved),
                                  as_value("differences_at_end", outcome->moved_at_end),
                                  as_value("recorded_kills", outcome->old_kills),
                                  as_value("kills", outcome->new_kills)}));
  return outcome->first_moved_tick ? Exit::mismatch : Exit::fine;
}

}  // namespace

Subcommand cut_command() {
  const auto options = std::make_shared<RewriteOptions>();
  return {
      .name = "cut",
      .help = "Write a range of ticks as a small recording that stands on its own.",
      .footer = "Example:\n  qek replay cut match.qekr --from 5400 --to 5700 -o frag.qekr",
      .options = {{"file", "A recording", &options->file, true},
                  {"-o,--output", "The recording to write", &options->output, true},
                  {"--from", "The tick to start from", &options->from, false, kTickRange},
                  {"--to", "The tick to end at", &options->to, false, kTickRange},
                  {"--json", "Print the outcome as JSON", &options->json}},
      .run = [options] { return run_cut(*options); },
  };
}

Subcommand rerecord_command() {
  const auto options = std::make_shared<RewriteOptions>();
  return {
      .name = "rerecord",
      .help = "Run a recording's inputs through the current simulation, and say what moved.",
      .footer =
          "Exits with 1 if anything moved.\n\nExample:\n"
          "  qek replay rerecord old.qekr -o new.qekr",
      .options = {{"file", "A recording", &options->file, true},
                  {"-o,--output", "Write the new match to this recording", &options->output},
                  {"--json", "Print the outcome as JSON", &options->json}},
      .run = [options] { return run_rerecord(*options); },
  };
}

}  // namespace qek::cli
