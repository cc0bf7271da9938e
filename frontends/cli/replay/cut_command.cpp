#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/wording.hpp"
#include "replay/rewrite.hpp"
#include "server/store/files/files.hpp"

namespace qek::cli {
namespace {

struct CutOptions {
  std::string file;
  std::string output;
  std::optional<int> from;
  std::optional<int> to;
  bool json = false;
};

Result<Exit> run_cut(const CutOptions& options) {
  using replay::as_value;
  if (store::is_same_file(options.file, options.output)) {
    return fail_in(options.file, "the output would replace the recording itself");
  }
  Progress progress("cutting", {options.file});
  Result<replay::Replayer> replayer = progress.open_recording(options.file, options.from);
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

}  // namespace

Subcommand cut_command() {
  const auto options = std::make_shared<CutOptions>();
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

}  // namespace qek::cli
