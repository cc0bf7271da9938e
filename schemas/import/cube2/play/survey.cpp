#include "schemas/import/cube2/play/survey.hpp"

#include "schemas/import/cube2/shapes/world_builder.hpp"
#include "schemas/import/open_spawns.hpp"
#include "schemas/import/tidy_world.hpp"

namespace qek::importer {

Result<Survey> survey_around(const Ogz& ogz, const Box& centre) {
  constexpr int kSurveyGrid = 64;
  const int room_below = std::max(room_at(kLeastScale).y - centre.size().y, 0) / 2;
  const Frame frame = frame_around(grown(centre, {0, room_below / 2, 0}), kLeastScale, kSurveyGrid);
  WorkBudget work{kMaxBuiltNodes};
  const auto plain = [](const OgzPlace& /*leaf*/) { return Faces{}; };
  const Node world = build_world(ogz, frame, fills_that_block(ogz), plain, work);
  if (const Result<> checked = check_work(work); !checked) return fail(checked.error());

  Collider collider(world, frame.scale);
  const SpotTest is_safe = [&](Vec3 feet) {
    return feet.y > kFloorHeight && !is_deadly_at(ogz, frame.to_source(feet));
  };
  Ground ground(collider, is_safe);
  const auto walk_from = [&](Vec3 spot) { ground.walk_from(spot, kWorldSize / frame.scale); };
  for (const Entity& entity : ogz.entities) {
    if (!entity.is_where_people_play() || !frame.keeps(entity.position)) continue;
    const std::optional<Vec3> room = room_near(collider, frame.to_world(entity.position));
    if (const auto spot = room ? ground_under(collider, *room) : std::nullopt) walk_from(*spot);
  }
  if (ground.spots().empty()) {
    const Box area = frame.to_world(grown(centre, IVec3(kSurveyGrid))).intersection(Cube{}.box());
    for (const SpawnPoint& spawn : spawns_on_open_ground(collider, area, is_safe)) {
      walk_from(spawn.position);
    }
  }

  Survey survey{frame.kept, {}, fly_from_pads(ogz, frame, collider, ground)};
  for (const PadFlights& flights : survey.pads) {
    if (!flights.landings.empty()) walk_from(frame.to_world(flights.landings[0]));
  }
  for (const Vec3 spot : ground.spots()) survey.ground.push_back(frame.to_source(spot));
  return survey;
}

}  // namespace qek::importer
