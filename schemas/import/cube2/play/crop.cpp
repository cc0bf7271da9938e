#include "schemas/import/cube2/play/crop.hpp"

#include <algorithm>
#include <map>

#include "schemas/import/cube2/shapes/deformed.hpp"
#include "schemas/import/wording.hpp"

namespace qek::importer {
namespace {

// In Cube's units.
constexpr int kBodyRoom = 8;   // round an entity
constexpr int kWallRoom = 24;  // round the ground
constexpr int kSkyRoom = 64;   // a rocket jump
constexpr int kLeastGrid = 32;
constexpr size_t kMostPercentLost = 10;  // of the ground, before a smaller scale is better

Box room_for_player(Vec3 feet) {
  Box box = grown(cell_at(feet), IVec3(kBodyRoom));
  box.max.y += kBodyRoom;
  return box;
}

// Starts first.
std::vector<Entity> entities_in_play(const Ogz& ogz) {
  std::vector<Entity> entities;
  std::copy_if(ogz.entities.begin(), ogz.entities.end(), std::back_inserter(entities),
               [&](const Entity& entity) {
                 return entity.is_where_people_play() &&
                        holds(ogz.root().cube.box(), entity.position);
               });
  std::stable_partition(entities.begin(), entities.end(),
                        [](const Entity& entity) { return entity.kind == EntityKind::start; });
  return entities;
}

Box bounds_of(const std::vector<Entity>& entities) {
  Box bounds;
  for (const Entity& entity : entities)
    bounds = enclosing(bounds, room_for_player(entity.position));
  return bounds;
}

// A new map is half ground, in cubes of half its size. Whatever is smaller has been built.
Box built_part(const Ogz& ogz) {
  Box built;
  ogz.for_each_leaf(ogz.root().cube.box(), [&](const OgzPlace& leaf) {
    if (ogz[leaf].type != NodeType::empty && leaf.cube.size < ogz.size / 2) {
      built = enclosing(built, leaf.cube.box());
    }
  });
  return built;
}

// Level ground that runs on out of sight is the plain that a map stands on, and no part of the
// game.
std::vector<Vec3> ground_off_the_plain(const Ogz& ogz, const Survey& survey) {
  const Box inland =
      grown(survey.area.intersection(ogz.root().cube.box()), {-kBodyRoom, 1, -kBodyRoom});
  std::map<float, int> at_edge;
  for (const Vec3 spot : survey.ground) {
    if (!holds(inland, spot)) ++at_edge[spot.y];
  }
  const auto plain = std::max_element(at_edge.begin(), at_edge.end(),
                                      [](auto a, auto b) { return a.second < b.second; });
  std::vector<Vec3> ground = survey.ground;
  // A road that leads out of sight is no plain. Half a side has this many spots.
  if (plain != at_edge.end() && plain->second >= inland.size().x / kBodyRoom * 2)
    std::erase_if(ground, [&](Vec3 spot) { return spot.y == plain->first; });
  return ground;
}

size_t percent_outside(const std::vector<Vec3>& ground, const Box& box) {
  const auto outside =
      std::count_if(ground.begin(), ground.end(), [&](Vec3 spot) { return !holds(box, spot); });
  return ground.empty() ? 0 : 100 * outside / ground.size();
}

// `heart`, and as much of the ground and its walls as there is room for.
Box widened(Box heart, const std::vector<Vec3>& ground, float scale) {
  // Some is spared, so that the crop can start on a grid.
  const IVec3 room = glm::max(room_at(scale) - kLeastGrid, heart.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<int> places;
    for (const Vec3 spot : ground) places.push_back(static_cast<int>(spot[axis]));
    std::sort(places.begin(), places.end());
    const auto first_from = [&](int place) {
      return std::lower_bound(places.begin(), places.end(), place);
    };
    const Box before = heart;
    int& min = heart.min[axis];
    int& max = heart.max[axis];
    ptrdiff_t most = 0;
    for (int start = before.max[axis] - room[axis]; start <= before.min[axis]; ++start) {
      const auto first = first_from(start + kBodyRoom);
      const auto end = first_from(start + room[axis] - kBodyRoom);
      if (end - first <= most) continue;
      most = end - first;
      min = std::min(before.min[axis], *first - kBodyRoom);
      max = std::max(before.max[axis], *(end - 1) + kBodyRoom);
    }
    const int spare = (room[axis] - (max - min)) / 2;
    min -= axis == 1 ? 0 : std::min(spare, kWallRoom);
    max += std::min(spare, axis == 1 ? kSkyRoom : kWallRoom);
  }
  return heart;
}

// `wanted`, widened to all that has been built along each level axis where that fits.
Box with_scenery(Box wanted, const Box& built, float scale, int grid) {
  const Box all = enclosing(wanted, built);
  for (const int axis : {0, 2}) {
    if (all.max[axis] - (all.min[axis] & -grid) > room_at(scale)[axis]) continue;
    wanted.min[axis] = all.min[axis];
    wanted.max[axis] = all.max[axis];
  }
  return wanted;
}

void for_each_slope(const Ogz& ogz, const Box& box, auto&& visit) {
  ogz.for_each_leaf(box, [&](const OgzPlace& leaf) {
    if (ogz[leaf].type == NodeType::deformed && vertical_shape(ogz[leaf])) visit(leaf.cube);
  });
}

// A slope stays one cube only if the crop starts on a multiple of its size.
int grid_for(const Ogz& ogz, const Box& wanted, float scale) {
  int grid = kLeastGrid;
  for_each_slope(ogz, frame_around(wanted, scale, grid).kept,
                 [&](const Cube& cube) { grid = std::max(grid, cube.size); });
  return std::min(grid, room_at(scale).x / 2);
}

Frame aligned_frame(const Ogz& ogz, const Box& wanted, const Box& scenery, float scale) {
  const int grid = grid_for(ogz, wanted, scale);
  return frame_around(with_scenery(wanted, scenery, scale, grid), scale, grid);
}

// Around as many of the entities that people play among as fit at this scale, starts first. For a
// map with none, around what has been built.
Box heart_of(const Ogz& ogz, float scale) {
  constexpr size_t kMostCentres = 256;
  constexpr int kStartWeight = 8;
  std::vector<Entity> entities = entities_in_play(ogz);
  if (entities.empty()) {
    const Box built = built_part(ogz);
    const IVec3 middle = built.empty() ? IVec3(ogz.size / 2) : (built.min + built.max) / 2;
    const Box near = grown({middle, middle}, built.empty() ? IVec3(kSkyRoom) : room_at(scale) / 2);
    return built.empty() ? near : built.intersection(near);
  }
  if (fits(bounds_of(entities), scale)) return bounds_of(entities);

  std::pair<int, Vec3> busiest{0, {}};
  const bool has_starts = entities[0].kind == EntityKind::start;
  for (const Entity& centre : std::span(entities).first(std::min(entities.size(), kMostCentres))) {
    if (has_starts && centre.kind != EntityKind::start) break;
    const Box near = grown(cell_at(centre.position), room_at(scale) / 2);
    int weight = 0;
    for (const Entity& other : entities) {
      if (holds(near, other.position)) weight += other.kind == EntityKind::start ? kStartWeight : 1;
    }
    if (weight > busiest.first) busiest = {weight, centre.position};
  }
  const auto order = [&](const Entity& entity) {
    return std::pair(entity.kind != EntityKind::start,
                     glm::distance(entity.position, busiest.second));
  };
  std::stable_sort(entities.begin(), entities.end(),
                   [&](const Entity& a, const Entity& b) { return order(a) < order(b); });
  Box heart;
  for (const Entity& entity : entities) {
    const Box wider = enclosing(heart, room_for_player(entity.position));
    if (fits(grown(wider, IVec3(kLeastGrid / 2)), scale)) heart = wider;
  }
  return heart;
}

}  // namespace

Box area_to_survey(const Ogz& ogz, float scale) {
  return with_scenery(heart_of(ogz, scale), built_part(ogz), kLeastScale, kLeastGrid);
}

Frame crop_around_play(const Ogz& ogz, const Survey& survey, std::optional<float> scale) {
  const std::vector<Vec3> ground = ground_off_the_plain(ogz, survey);
  const Box built = built_part(ogz);
  const auto frame_at = [&](float each) {
    return aligned_frame(ogz, widened(heart_of(ogz, each), ground, each), built, each);
  };
  if (scale) return frame_at(*scale);
  const Box entities = bounds_of(entities_in_play(ogz));
  // Scale 0.5 keeps every whole cube already, so 1 is worth no loss of scenery.
  if (const Box all = enclosing(entities, built); !built.empty() && fits(all, 1)) {
    const Frame frame = aligned_frame(ogz, widened(all, ground, 1), built, 1);
    if (percent_outside(ground, frame.kept) == 0) return frame;
  }
  if (fits(entities.empty() ? built : entities, 0.5F)) {
    const Frame frame = frame_at(0.5F);
    if (percent_outside(ground, frame.kept) <= kMostPercentLost) return frame;
  }
  return frame_at(kLeastScale);
}

Frame crop_to_box(const Ogz& ogz, const Box& box, float scale) {
  Frame frame = aligned_frame(ogz, box, {}, scale);
  frame.kept = frame.kept.intersection(box);
  return frame;
}

std::vector<std::string> losses_to_crop(const Ogz& ogz, const Survey& survey, const Frame& frame) {
  std::vector<std::string> losses;
  const std::vector<Entity> entities = entities_in_play(ogz);
  const Box spread = entities.empty() ? built_part(ogz) : bounds_of(entities);
  if (!fits(spread, frame.scale)) {
    losses.push_back(concat("the map was cropped: people play across ",
                            describe_size(spread.size()), ", and at scale ", frame.scale,
                            " the world holds ", describe_size(room_at(frame.scale))));
  } else if (const size_t lost = percent_outside(ground_off_the_plain(ogz, survey), frame.kept)) {
    losses.push_back(
        concat("the crop leaves out ", lost, "% of the ground that players can reach"));
  }
  size_t split = 0;
  for_each_slope(ogz, frame.kept, [&](const Cube& cube) {
    if ((frame.origin & (cube.size - 1)) != IVec3(0)) ++split;
  });
  note(losses, split, "large slope", " lay across the crop's grid, and kept only within a cell");
  return losses;
}

}  // namespace qek::importer
