// Maps as .cmap files, as downloads and as scripts.

#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "maps/shipped.hpp"
#include "schemas/cmap.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_script.hpp"
#include "sim/step.hpp"

namespace qek::fuzz {
namespace {

// Far less than an upload may use, so that each run is quick.
constexpr int64_t kScriptNodes = 20'000;

void require_playable(const Map& map) {
  require(is_well_formed(map), "a map that was accepted is well formed");
  State state = step({.map = map}, std::vector<Input>{Join{1, "player"}, Spawn{1}}).state;
  const Command command{{5000, -5000}, button::kForward | button::kJump | button::kFire};
  state = step(std::move(state), std::vector<Input>(4, Act{1, command})).state;
  require(is_well_formed(state), "play on any map leaves the state well formed");
}

void run_cmap(ByteView input) {
  if (map_file_kind(input) == MapFileKind::script) return;
  const Result<Map> map = read_map_file(input);
  if (!map) return require_printable(map.error());
  const Bytes written = encode_cmap(map->world);
  require(written.size() == kCmapHeaderBytes + map->world.cmap_bytes(), "a world knows its size");
  require(read_map_file(encode_map_download(*map)) == *map, "a map reads back as it was written");
  require_playable(*map);
}

std::vector<Bytes> cmap_seeds() {
  return {encode_cmap({}), encode_cmap(sample_map().world), encode_map_download(sample_map()),
          encode_cmap(build_shipped_map("default")->world)};
}

void run_script(ByteView input) {
  const Result<Map> map = run_map_script(text_of(input), {}, {kScriptNodes});
  if (!map) return require_printable(map.error());
  require(run_map_script(write_map_script(*map)) == *map, "a map's script builds the same map");
  require_playable(*map);
}

std::vector<Bytes> script_seeds() {
  std::vector<Bytes> seeds = project_files("maps", ".edits");
  seeds.push_back(copy_of(kSampleScript));
  seeds.push_back(copy_of("\xEF\xBB\xBFramp 0 0 0\t16 8 16 -z 1 ceiling\r\n\r\nbots 8 # many\r\n"));
  return seeds;
}

}  // namespace

Target cmap_target() { return {"cmap", run_cmap, cmap_seeds, 8192}; }
Target map_script_target() { return {"map-script", run_script, script_seeds, 512}; }

}  // namespace qek::fuzz
