#include <cstdio>

#include "frontends/cli/replay/commands.hpp"
#include "frontends/cli/replay/operations.hpp"
#include "frontends/cli/replay/progress.hpp"
#include "frontends/cli/replay/trace_file.hpp"

namespace qek::cli {
namespace {

struct TraceOptions {
  std::string file;
  std::optional<int> from;
  std::optional<int> to;
  std::vector<int> players;
  bool with_world = false;
  bool with_operations = false;
  bool json = true;
};

Result<Exit> run_trace(const TraceOptions& options) {
  if (options.from && options.to && *options.to < *options.from) {
    return fail("--to ", *options.to, " is before --from ", *options.from);
  }
  Progress progress("tracing", {options.file});
  const Result<replay::Source> source = progress.open(options.file);
  if (!source) return fail_in(options.file, source.error());
  Result<replay::Replayer> replayer = open_recording(*source, options.from);
  if (!replayer) return fail_in(options.file, replayer.error());
  const uint32_t last_tick = options.to ? *options.to : UINT32_MAX;
  if (last_tick < replayer->state().tick) {
    return fail_in(options.file, concat("the recording starts at tick ", replayer->state().tick));
  }

  OperationTracer tracer(*source);
  std::optional<Node> traced_world;
  Result<bool> has_tick = true;
  while (has_tick.value_or(false)) {
    const State& state = replayer->state();
    replay::Value line = trace_line(*replayer, options.players);
    if (options.with_world && traced_world != state.map.world) {
      traced_world = state.map.world;
      line.children.push_back(cmap_value(state.map.world));
    }
    if (options.with_operations && replayer->has_stepped()) {
      Result<replay::Value> operations = tracer.operations_of(*replayer);
      if (!operations) return fail_in(options.file, operations.error());
      line.children.push_back(std::move(*operations));
    }
    progress.print(to_json(line) + '\n');
    if (std::ferror(stdout) != 0) return fail("cannot write the rest of the trace");
    has_tick = state.tick < last_tick ? replayer->advance() : false;
  }
  if (!has_tick) return fail_in(options.file, has_tick.error());
  return Exit::fine;
}

}  // namespace

Subcommand trace_command() {
  const auto options = std::make_shared<TraceOptions>();
  return {
      .name = "trace",
      .help = "Print this build's state, inputs and events for each tick, as JSON Lines.",
      .footer = "Example:\n  qek replay trace match.qekr --from 600 --to 660 --player 2",
      .options = {{"file", "A recording", &options->file, true},
                  {"--from", "The first tick to print", &options->from, false, kTickRange},
                  {"--to", "The last tick to print", &options->to, false, kTickRange},
                  {"--player", "Keep only the players with these ids", &options->players, false,
                   Range{1, UINT8_MAX}},
                  {"--world", "Include the world whenever it changes, so that diff can name a box",
                   &options->with_world},
                  {"--operations",
                   "Include what goes on inside each tick, so that diff can name a source line",
                   &options->with_operations},
                  {"--json", "Changes nothing: a trace is always JSON", &options->json}},
      .run = [options] { return run_trace(*options); },
  };
}

}  // namespace qek::cli
