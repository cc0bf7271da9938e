// qek-rough FOLDER writes the generated recordings of the corpus that the folder lacks.
// qek-rough FOLDER FIRST LAST [PREFIX] writes one for each of those seeds instead, in every style
// whose name starts with the prefix. docs/corpus.md says what that is for.

#include <cstdio>
#include <cstdlib>

#include "limits.hpp"
#include "replay/recorder.hpp"
#include "schemas/text.hpp"
#include "server/store/files/files.hpp"
#include "style.hpp"
#include "tests/support/results.hpp"

namespace qek::rough {
namespace {

constexpr int kSeedsInCorpus = 2;

constexpr auto kStyles = std::to_array<Style>({
    {.name = "hills", .ground = hills},
    {.name = "caves", .ground = caves},
    {.name = "rubble", .ground = rubble},
    {.name = "ramps", .ground = ramps, .players = 6},
    {.name = "blocks", .ground = blocks, .edit_every = 60},
    {.name = "clutter", .ground = clutter},
    {.name = "exact-blocks", .ground = blocks, .is_exact = true, .teleport_every = 20},
    {.name = "exact-clutter", .ground = clutter, .is_exact = true, .teleport_every = 20},
    {.name = "exact-hills", .ground = hills, .is_exact = true, .teleport_every = 20},
    {.name = "exact-pillars", .ground = pillars, .is_exact = true, .teleport_every = 20},
    {.name = "edits", .ground = rubble, .players = 6, .ticks = 300, .edit_every = 4},
    {.name = "gravel",
     .ground = gravel,
     .players = 4,
     .ticks = 100,
     .teleport_every = 3,
     .map_load_every = 12},
    {.name = "sponge", .ground = sponge, .players = 3, .ticks = 60, .teleport_every = 15},
    {.name = "rock",
     .ground = rock,
     .players = 4,
     .ticks = 200,
     .host_input_every = 4,
     .map_load_every = 30},
    {.name = "spawns",
     .ground = rubble,
     .players = 6,
     .ticks = 300,
     .teleport_every = 0,
     .host_input_every = 1,
     .map_load_every = 80},
    {.name = "rounds",
     .ground = bare,
     .players = 6,
     .has_rounds = true,
     .host_input_every = 10,
     .map_load_every = 40},
    {.name = "intermission",
     .ground = bare,
     .players = 5,
     .has_rounds = true,
     .edit_every = 100,
     .host_input_every = 5},
    {.name = "zones", .ground = bare, .zones = 12, .teleport_every = 200},
    {.name = "zones-crowded",
     .ground = rubble,
     .zones = 90,
     .edit_every = 40,
     .host_input_every = 20},
    {.name = "exact-zones", .ground = blocks, .is_exact = true, .zones = 16, .teleport_every = 30},
    {.name = "half-scale", .ground = clutter, .zones = 6, .scale = 0.5F, .edit_every = 100},
    {.name = "quarter-scale", .ground = rubble, .scale = 0.25F, .edit_every = 20},
    {.name = "slow-rockets", .ground = bare, .players = 4, .has_slow_rockets = true},
    {.name = "crowd", .ground = bare, .players = 255, .ticks = 20, .is_exact = true},
    {.name = "thresholds-rubble", .ground = rubble, .record = record_thresholds, .ticks = 400},
    {.name = "thresholds-caves", .ground = caves, .record = record_thresholds, .ticks = 200},
    {.name = "thresholds-blocks",
     .ground = blocks,
     .record = record_thresholds,
     .ticks = 400,
     .is_exact = true},
    {.name = "thresholds-pillars", .ground = pillars, .record = record_thresholds, .ticks = 400},
    {.name = "diagonals", .record = record_diagonals},
});

void write_if_missing(const store::Path& folder, std::string_view name, const auto& record) {
  const store::Path path = folder / concat(name, replay::kRecordingExtension);
  if (store::file_exists(path)) return;
  test::value_of(store::replace_file(path, record()));
  std::printf("recorded %s\n", path.c_str());
}

void write_seeds(const store::Path& folder, int first, int last, std::string_view prefix) {
  for (const Style& style : kStyles) {
    if (!style.name.starts_with(prefix)) continue;
    for (int seed = first; seed <= last; ++seed) {
      write_if_missing(folder, concat(style.name, "-", seed),
                       [&] { return style.record(style, seed); });
    }
  }
}

}  // namespace
}  // namespace qek::rough

int main(int argc, char** argv) {
  using namespace qek::rough;
  if (argc != 2 && argc != 4 && argc != 5) {
    return std::fputs("usage: qek-rough FOLDER [FIRST LAST [PREFIX]]\n", stderr), 2;
  }
  const qek::store::Path folder = argv[1];
  std::filesystem::create_directories(folder);
  if (argc == 2) {
    write_seeds(folder, 1, kSeedsInCorpus, "");
    write_if_missing(folder, "limits", record_limits);
  } else {
    write_seeds(folder, std::atoi(argv[2]), std::atoi(argv[3]), argc == 5 ? argv[4] : "");
  }
}
