#include "schemas/import/cube2/play/entities.hpp"

#include <algorithm>

#include "schemas/import/cube2/play/pad_aim.hpp"
#include "schemas/import/cube2/play/resets.hpp"
#include "schemas/import/open_spawns.hpp"
#include "schemas/import/wording.hpp"
#include "sim/zones/leg.hpp"

namespace qek::importer {
namespace {

constexpr int64_t kMostRehearsedTicks = 200'000;

class EntityPlacer {
 public:
  EntityPlacer(const Ogz& ogz, const Frame& frame, Imported& imported)
      : ogz_(ogz), frame_(frame), imported_(imported), collider_(imported.map.world, frame.scale) {}

  void add_resets() {
    std::vector<Box> boxes = deadly_boxes(ogz_, frame_);
    if (const auto floor = box_over_the_void(collider_.world()))
      boxes.insert(boxes.begin(), *floor);
    const size_t kept = std::min(boxes.size(), kMaxZones - 2 * kMostCarriers);
    for (const Box& box : std::span(boxes).first(kept)) zones_.push_back({ZoneKind::reset, box});
    warn(boxes.size() - kept, "small piece", " of lava or death left out: a map has only ",
         kMaxZones, " zones");
  }

  void add_spawns(const Survey& survey) {
    std::vector<SpawnPoint>& spawns = imported_.map.spawns;
    const std::vector<const Entity*> starts =
        kept_entities(EntityKind::start, "player start", kMaxSpawnPoints);
    size_t moved = 0;
    for (const Entity* start : starts) {
      std::optional<Vec3> feet = safe_footing(frame_.to_world(start->position));
      if (!feet) {
        feet = ground_above_or_beside(start->position, survey);
        if (!feet) continue;
        ++moved;
      }
      spawns.push_back({*feet, start->yaw});
      arrivals_.push_back(*feet);
    }
    warn(moved, "player start", " had no room or no safe ground, and moved to the nearest");
    warn(starts.size() - spawns.size(), "player start",
         " left out, with no room or no safe ground");
  }

  void add_teleports() {
    std::vector<std::pair<Vec3, Zone>> teleports;
    const std::vector<const Entity*> entities =
        kept_entities(EntityKind::teleport, "teleport", kMostCarriers);
    for (const Entity* teleport : entities) {
      const auto exit =
          std::find_if(ogz_.entities.begin(), ogz_.entities.end(), [&](const Entity& other) {
            return other.kind == EntityKind::destination && other.tag == teleport->tag;
          });
      if (exit == ogz_.entities.end() || !frame_.keeps(exit->position)) continue;
      const std::optional<Vec3> target = room_near(collider_, frame_.to_world(exit->position));
      if (!target) continue;
      teleports.emplace_back(teleport->position,
                             Zone{ZoneKind::teleport, {}, *target, true, exit->yaw});
      arrivals_.push_back(*target);
    }
    for (auto& [centre, zone] : teleports) {
      zone.box = trigger_box(centre, kTeleportReach, centre.y - 4, centre.y + 12);
      zones_.push_back(zone);
    }
    warn(entities.size() - teleports.size(), "teleport",
         " left out, with no destination in the map");
  }

  void add_pads(const Survey& survey) {
    WorkBudget work{kMostRehearsedTicks};
    size_t aimless = 0;
    for (const Entity* pad : kept_entities(EntityKind::pad, "jump pad", kMostCarriers)) {
      const auto flights =
          std::find_if(survey.pads.begin(), survey.pads.end(),
                       [&](const PadFlights& each) { return each.pad == pad->position; });
      const Box box = pad_box(pad->position);
      const auto target = flights != survey.pads.end()
                              ? aim_pad(*flights, box, frame_, collider_, work)
                              : std::nullopt;
      if (target) {
        zones_.push_back({ZoneKind::pad, box, *target});
      } else {
        ++aimless;
      }
    }
    warn(aimless, "jump pad", " left out, with no safe landing in the map");
  }

  // Nobody spawns in a zone, unless there is nowhere else.
  Result<> finish(const Survey& survey) {
    const SpotTest is_safe = [&](Vec3 feet) { return is_clear_of_zones(feet); };
    std::vector<SpawnPoint>& spawns = imported_.map.spawns;
    for (SpawnPoint& spawn : spawns) {
      spawn.position = safe_footing(spawn.position).value_or(spawn.position);
    }
    if (spawns.empty()) {
      spawns = spawns_on_open_ground(collider_, ground_in_world(survey), is_safe);
      imported_.warnings.emplace_back(
          "no player start could be used, so spawns were put on open ground");
    }
    if (spawns.empty()) return fail("there is no safe ground for a player to stand on");
    imported_.map.zones = Zones(std::move(zones_));
    return {};
  }

 private:
  void warn(size_t count, std::string_view noun, const auto&... ending) {
    note(imported_.warnings, count, noun, concat(ending...));
  }

  std::vector<const Entity*> kept_entities(EntityKind kind, std::string_view noun, size_t most) {
    std::vector<const Entity*> kept;
    size_t outside = 0;
    for (const Entity& entity : ogz_.entities) {
      if (entity.kind != kind) continue;
      if (frame_.keeps(entity.position)) {
        kept.push_back(&entity);
      } else {
        ++outside;
      }
    }
    warn(outside, noun, " left out, outside the crop");
    warn(kept.size() - std::min(kept.size(), most), noun, " left out, past the limit of ", most);
    kept.resize(std::min(kept.size(), most));
    return kept;
  }

  bool is_clear_of_zones(Vec3 feet) const {
    return std::none_of(zones_.begin(), zones_.end(), [&](const Zone& zone) {
      return overlaps(feet, zone.box, collider_.hull());
    });
  }

  std::optional<Vec3> safe_footing(Vec3 feet) {
    return footing_near(collider_, feet, [&](Vec3 spot) { return is_clear_of_zones(spot); });
  }

  // Height counts for little, because a start may have been left far under its floor.
  std::optional<Vec3> ground_above_or_beside(Vec3 start, const Survey& survey) {
    constexpr Vec3 kWeights{1, 0.1F, 1};
    const auto gap = [&](Vec3 spot) { return length_squared((spot - start) * kWeights); };
    const auto nearest = std::min_element(survey.ground.begin(), survey.ground.end(),
                                          [&](Vec3 a, Vec3 b) { return gap(a) < gap(b); });
    if (nearest == survey.ground.end() || !frame_.keeps(*nearest)) return std::nullopt;
    return safe_footing(frame_.to_world(*nearest));
  }

  Box ground_in_world(const Survey& survey) const {
    Box bounds;
    for (const Vec3 spot : survey.ground) {
      if (frame_.keeps(spot)) bounds = enclosing(bounds, grown(cell_at(spot), IVec3(2)));
    }
    return frame_.to_world((bounds.empty() ? frame_.kept : bounds).intersection(frame_.kept));
  }

  // Cube measures `reach` to a point, and a zone meets a player's whole box. Its corners reach
  // further than Cube's sphere, so it gives way to anyone who is put down near it.
  Box trigger_box(Vec3 centre, float reach, float bottom, float top) const {
    constexpr int kHalfPlayer = 4;
    Box box;
    for (int half = static_cast<int>(reach) * 7 / 8 - kHalfPlayer; half >= 2; --half) {
      const IVec3 middle(glm::round(centre));
      const Box source{{middle.x - half, std::floor(bottom), middle.z - half},
                       {middle.x + half, std::ceil(top), middle.z + half}};
      box = frame_.to_world(source).intersection(Cube{}.box());
      const auto is_inside = [&](Vec3 feet) { return overlaps(feet, box, collider_.hull()); };
      if (std::none_of(arrivals_.begin(), arrivals_.end(), is_inside)) break;
    }
    return box;
  }

  // A pad lies on the floor, if it has one in reach.
  Box pad_box(Vec3 centre) {
    float bottom = centre.y - 4;
    if (const std::optional<Vec3> room = room_near(collider_, frame_.to_world(centre))) {
      const Vec3 down = -kUp * (kPadReach * static_cast<float>(frame_.magnification()));
      const Sweep drop = sweep_player(collider_, *room, down);
      if (drop.hit) bottom = frame_.to_source(drop.end).y;
    }
    return trigger_box(centre, kPadReach, std::min(bottom, centre.y),
                       std::max(bottom, centre.y) + 2);
  }

  const Ogz& ogz_;
  const Frame& frame_;
  Imported& imported_;
  Collider collider_;
  std::vector<Zone> zones_;
  std::vector<Vec3> arrivals_;  // spawns, and where teleports lead
};

}  // namespace

Result<> place_entities(const Ogz& ogz, const Survey& survey, const Frame& frame,
                        Imported& imported) {
  EntityPlacer placer(ogz, frame, imported);
  placer.add_resets();
  placer.add_spawns(survey);
  placer.add_teleports();
  placer.add_pads(survey);
  return placer.finish(survey);
}

}  // namespace qek::importer
