#include "frontends/cli/commands.hpp"

#include <fcntl.h>

#include <cstdio>
#include <memory>

#include "replay/recorder.hpp"
#include "schemas/map_name.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"
#include "server/store/files/map_files.hpp"

namespace qek::cli {
namespace {

constexpr int kMaxMatchBots = 64;
constexpr int kMaxMatchSeconds = 7 * 24 * 60 * 60;

struct BotmatchOptions {
  int bots = 8;
  int seconds = 60;
  uint64_t seed = 1;
  std::string map{kDefaultMapName};
  std::string skill = "normal";
  std::string output;
};

struct BotmatchTotals {
  uint64_t kills = 0;
  uint64_t bytes = 0;
};

// Writes as it goes, so that a long match takes no more memory than a short one.
Result<BotmatchTotals> record_botmatch(host::Host& host, int ticks, const store::File& file) {
  replay::Recorder recorder(host.state());
  replay::RecordingEncoder encoder({.source = "botmatch"});
  BotmatchTotals totals;
  const auto write = [&](const replay::Chunk& chunk) {
    const Bytes bytes = encoder.encode(chunk);
    totals.bytes += bytes.size();
    return file.write(bytes);
  };
  for (int tick = 0; tick < ticks; ++tick) {
    host.tick();
    for (const Event& event : host.last_events()) {
      if (std::holds_alternative<Killed>(event)) ++totals.kills;
    }
    const auto chunk = recorder.record(host.last_inputs(), host.last_events(), host.state());
    if (!chunk) continue;
    if (const Result<> written = write(*chunk); !written) return fail(written.error());
  }
  return write(recorder.finish(host.state())).map([&] { return totals; });
}

Result<Exit> run_botmatch(const BotmatchOptions& options) {
  const std::optional<bots::Skill> skill = bots::find_skill(to_lower(options.skill));
  if (!skill) return fail("--skill: ", in_quotes(options.skill), " is not easy, normal or hard");
  const Result<Map> map = store::load_map_or_shipped(options.map);
  if (!map) return fail(map.error());
  if (store::is_file_of_map(options.output, options.map)) {
    return fail("the recording would overwrite its own map, ", in_quotes(options.map));
  }
  const std::string name = map_name_for_file(store::Path(options.map).filename().string());
  library::MemoryBackend backend;
  backend.add(name, *map);
  library::MapLibrary maps(backend);
  Result<library::OpenedMap> current = maps.open(name).get();
  if (!current) return fail(current.error());
  const Result<store::File> file = store::File::open(options.output, O_WRONLY | O_CREAT | O_TRUNC);
  if (!file) return fail(file.error());

  host::Host host({.seed = options.seed, .bots = options.bots, .bot_skill = *skill}, maps,
                  std::move(*current));
  const auto totals = record_botmatch(host, options.seconds * kTicksPerSecond, *file);
  if (!totals) return fail(totals.error());
  const std::string summary =
      concat(options.output, ": ", options.bots, options.bots == 1 ? " bot" : " bots", " on ", name,
             " for ", options.seconds, " s, ", totals->kills, " kills, ", totals->bytes, " bytes");
  std::puts(summary.c_str());
  return Exit::fine;
}

}  // namespace

Subcommand botmatch_command() {
  const auto options = std::make_shared<BotmatchOptions>();
  return {
      .name = "botmatch",
      .help = "Record a match between bots, as fast as it can be played.",
      .footer =
          "The same arguments give the same file. A lone bot climbs as high as it can.\n\n"
          "Examples:\n"
          "  qek botmatch --bots 16 --map spire -o match.qekr\n"
          "  qek botmatch --bots 1 --map ascent -o course.qekr",
      .options = {{.names = "--bots",
                   .help = "How many play",
                   .target = &options->bots,
                   .range = Range{1, kMaxMatchBots}},
                  {.names = "--seconds",
                   .help = "How long they play",
                   .target = &options->seconds,
                   .range = Range{1, kMaxMatchSeconds}},
                  {.names = "--seed", .help = "Picks the match", .target = &options->seed},
                  {.names = "--skill", .help = "easy, normal or hard", .target = &options->skill},
                  {.names = "--map",
                   .help = "A shipped map's name, or a .cmap, .edits or .qekmap file",
                   .target = &options->map},
                  {.names = "-o,--output",
                   .help = "The recording to write",
                   .target = &options->output,
                   .required = true}},
      .run = [options] { return run_botmatch(*options); },
  };
}

}  // namespace qek::cli
