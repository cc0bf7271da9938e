// Other games' maps.

#include "schemas/import/import.hpp"

#include "fuzz/target.hpp"
#include "ogz_writer.hpp"
#include "schemas/map_file.hpp"
#include "sim/movement.hpp"
#include "sim/world/sweep.hpp"
#include "vox_writer.hpp"

namespace qek::fuzz {
namespace {

void run_import(ByteView file) {
  const Result<importer::Imported> imported = importer::import_map(file);
  if (!imported) return require_printable(imported.error());
  const Map& map = imported->map;
  require(is_well_formed(map), "an imported map is well formed");
  require(read_map_file(encode_map_download(map)) == map, "an imported map reads back");
  require(!map.spawns.empty(), "an imported map has a spawn");
  Collider collider(map.world, map.rules.scale);
  for (const SpawnPoint& spawn : map.spawns) {
    require(is_free(collider, spawn.position), "a spawn is free");
    require(resting_body(collider, spawn.position).on_ground, "a spawn is on ground");
  }
  for (const std::string& warning : imported->warnings) require_printable(warning);
}

// A changed gzip file fails its checksum, so most inputs are what it would hold.
void run_ogz(ByteView input) {
  if (importer::may_start_with(input, importer::kGzipMagic)) return run_import(input);
  run_import(test::gzipped(input));
}

// A small world, so that each run is quick.
test::OgzFile small_ogz() {
  using test::OgzBlock;
  using test::OgzEntity;
  const auto skewed = [](IVec3 c) { return IVec3(c.x * (8 - 4 * c.y), 8 * c.y, c.z * (8 - c.x)); };
  return {.size = 64,
          .title = "\f2Box",
          .entities = {{OgzEntity::start, {8, 8, 34}},
                       {OgzEntity::teleport, {56, 8, 34}, {1}},
                       {OgzEntity::destination, {8, 24, 34}, {90, 1}},
                       {OgzEntity::pad, {24, 40, 32}, {12, 0, 4}}},
          .blocks = {{{{0, 0, 0}, {64, 64, 32}}},
                     {{{32, 32, 16}, {48, 48, 32}}, OgzBlock::empty, OgzBlock::clip},
                     {{{48, 48, 16}, {64, 64, 32}}, OgzBlock::empty, OgzBlock::lava},
                     {{{0, 48, 48}, {16, 64, 64}}, OgzBlock::solid, OgzBlock::air, {}},
                     test::deformed_block({16, 0, 32}, 16, skewed)}};
}

std::vector<Bytes> ogz_seeds() {
  test::OgzFile file = small_ogz();
  std::vector<Bytes> seeds{file.plain(), file.packed()};
  file.is_lit = true;
  for (const int version : {29, 30, 31, 32, 33, 40, 1}) {
    file.magic = version == 1 ? "TMAP" : "OCTA";
    file.version = version;
    seeds.push_back(file.plain());
  }
  return seeds;
}

std::vector<Bytes> vox_seeds() {
  return {test::vox_scene().bytes(), test::VoxFile().block({4, 3, 2}).block({1, 1, 1}).bytes(200)};
}

}  // namespace

Target ogz_target() { return {"ogz", run_ogz, ogz_seeds, 8192}; }
Target vox_target() { return {"vox", run_import, vox_seeds}; }

}  // namespace qek::fuzz
