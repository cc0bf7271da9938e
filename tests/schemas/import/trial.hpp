#pragma once

#include "ogz_writer.hpp"
#include "schemas/import/import.hpp"
#include "sim/step.hpp"
#include "sim/world/query.hpp"
#include "sim/world/ray.hpp"
#include "tests/support/results.hpp"

namespace qek::importer {

// An imported Cube 2 map, to be asked about in Cube's coordinates.
struct Trial : Imported {
  explicit Trial(const test::OgzFile& file, const Options& options = {})
      : Imported(test::value_of(import_map(file.packed(), options))) {}

  float units() const { return 4 * map.rules.scale; }
  Vec3 to_world(Vec3 point) const { return offset + Vec3(point.x, point.z, point.y) * units(); }
  Vec3 to_cube(Vec3 point) const {
    const Vec3 turned = (point - offset) / units();
    return {turned.x, turned.z, turned.y};
  }

  const Node& leaf(Vec3 point) const { return *leaf_at(map.world, IVec3(to_world(point))).node; }

  // Of the first surface under the point; 0 if there is none.
  float height_under(Vec3 point) const {
    const auto hit = cast_at_geometry(map.world, {to_world(point), -kUp});
    return hit ? to_cube(hit->point).z : 0;
  }

  // Puts a player down, who holds these buttons towards +x, and returns where they are each tick.
  std::vector<Player> run(Vec3 feet, int ticks, uint16_t buttons = 0) const {
    const std::vector<Input> arrival{Join{1, "player"}, Spawn{1}, Teleport{1, to_world(feet)}};
    State state = step({.map = map}, arrival).state;
    const std::vector<Input> act{Act{1, {{3 * kQuarterTurn, 0}, buttons}}};
    std::vector<Player> track;
    for (int tick = 0; tick < ticks; ++tick) {
      state = step(std::move(state), act).state;
      track.push_back(state.players[0]);
    }
    return track;
  }
  Vec3 rest_after(Vec3 feet) const { return to_cube(run(feet, 300).back().body.position); }
};

}  // namespace qek::importer
