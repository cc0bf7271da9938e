#include "sim/world/probe.hpp"

namespace qek {
namespace {

constexpr int kNodesPerSlope = 40;  // working out its planes takes as long as visiting these

}  // namespace

// Offers the obstacles of the leaves in `box`, from its middle outwards, until one is wanted.
bool Probe::find(const Node& node, const Cube& cube, const Box& box,
                 const Wanted& is_wanted) const {
  if (!work_.visit(node.type() == NodeType::deformed ? kNodesPerSlope : 1)) return true;
  if (node.is_empty()) return false;
  if (!node.is_subdivided()) {
    bool is_found = false;
    qek::for_each_obstacle(collider_, Piece(node, cube), [&](const Obstacle& obstacle) {
      is_found = is_found || is_wanted(obstacle);
    });
    return is_found;
  }
  const unsigned children = node.occupied_children() & children_overlapping(cube, box);
  const IVec3 side(glm::greaterThanEqual(box.min + box.max, 2 * cube.min + cube.size));
  for (int turn = 0; turn < 8; ++turn) {
    const int index = turn ^ (side.x + 2 * side.y + 4 * side.z);
    if ((children >> index & 1) == 0) continue;
    if (find(node.child(index), cube.child(index), box, is_wanted)) return true;
  }
  return false;
}

void Probe::for_each_obstacle(Vec3 from, Vec3 to,
                              const std::function<void(const Obstacle&)>& visit) const {
  find(world_, {}, cells_passed(from, to, hull()), [&](const Obstacle& obstacle) {
    visit(obstacle);
    return false;
  });
}

std::optional<Obstacle> Probe::blocker_at(Vec3 position) const {
  std::optional<Obstacle> blocker;
  find(world_, {}, cells_passed(position, position, hull()), [&](const Obstacle& obstacle) {
    if (obstacle.holds(position)) blocker = Obstacle{obstacle.min, obstacle.max, {}};
    return blocker.has_value();
  });
  return blocker;
}

bool Probe::is_free(Vec3 position) const {
  return position == hull().clamped(position) && !blocker_at(position) && !work_.exceeded();
}

}  // namespace qek
