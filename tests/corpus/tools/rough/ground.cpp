#include "ground.hpp"

#include "sim/tools/ramp.hpp"
#include "sim/world/query.hpp"
#include "sim/world/shape.hpp"

namespace qek::rough {
namespace {

constexpr int kFloor = static_cast<int>(kFloorHeight);

void put(Node& world, const Cube& cube, const Node& node) {
  world = edited(world, Patch{{{cube, node}}});
}

void fill(Node& world, const Box& box, EditOp op = EditOp::build) {
  world = edited(world, RegionEdit{op, box});
}

// Whose top is level with the floor plane, in an area on the ground.
Node slab_under(const Box& area) {
  Node world;
  fill(world, {area.min, {area.max.x, area.min.y + kFloor, area.max.z}});
  return world;
}

IVec3 low_point(Dice& dice, const Box& area, int height) {
  return dice.between(area.min, {area.max.x - 1, area.min.y + height, area.max.z - 1});
}

// One layer of cubes at `y`, whose tops, or bottoms if it hangs, join up.
void add_surface(Node& world, Dice& dice, const Box& area, int y, int grid, bool hangs) {
  const int side = area.size().x / grid + 1;
  const int step = dice.pick({1, 1, 1, 16, 64});
  const int highest = dice.pick({64, 100, kFullHeight, kFullHeight});
  std::vector<int> lattice(static_cast<size_t>(side) * side);
  for (int& height : lattice) height = dice.between(0, highest / step) * step;
  for (int z = 0; z + 1 < side; ++z) {
    for (int x = 0; x + 1 < side; ++x) {
      Shape shape;
      Heights& heights = hangs ? shape.bottom : shape.top;
      for (int i = 0; i < 4; ++i) heights[i] = lattice[x + kColumnX[i] + (z + kColumnZ[i]) * side];
      put(world, {{area.min.x + x * grid, y, area.min.z + z * grid}, grid},
          node_with_heights(shape.bottom, shape.top, {}));
    }
  }
}

Node hills_of(Dice& dice, const Box& area, int grid) {
  const int y = area.min.y + (grid == 64 ? 0 : grid);
  Node world;
  fill(world, {area.min, {area.max.x, y, area.max.z}});
  add_surface(world, dice, area, y, grid, false);
  return world;
}

// Each corner is whole, halved or gone, so that faces meet the player and rays exactly.
Node any_wedge(Dice& dice) {
  const int axis = dice.between(0, 3);
  const Heights plane =
      std::array<Heights, 4>{{{0, 1, 1, 0}, {1, 0, 0, 1}, {0, 0, 1, 1}, {1, 1, 0, 0}}}[axis];
  const bool is_plane = dice.one_in(2);
  const int rise = dice.pick({64, kFullHeight, kFullHeight});
  Shape shape;
  Heights& heights = dice.one_in(4) ? shape.bottom : shape.top;
  for (int i = 0; i < 4; ++i) heights[i] = rise * (is_plane ? plane[i] : dice.between(0, 1));
  return node_with_heights(shape.bottom, shape.top, {});
}

Node repeated(Node tile, int doublings) {
  for (; doublings > 0; --doublings) {
    tile = Node::subdivided({tile, tile, tile, tile, tile, tile, tile, tile});
  }
  return tile;
}

}  // namespace

// Small, so that players meet. Floats are finest near the origin, spawns are scouted from
// (128, 48, 128), and the other places are against the world's far sides and its ceiling.
Box any_area(Dice& dice) {
  constexpr IVec3 kSize{192, 128, 192};
  constexpr IVec3 kFarthest = kWorldSize - kSize;
  const IVec3 min = dice.pick<IVec3>({{0, 0, 0},
                                      {0, 0, 0},
                                      {0, 0, 0},
                                      {64, 0, 64},
                                      {64, 0, 0},
                                      {448, 0, 448},
                                      {kFarthest.x, 0, kFarthest.z},
                                      kFarthest});
  return {min, min + kSize};
}

Node any_slope(Dice& dice) {
  if (dice.one_in(6)) return any_wedge(dice);
  const bool has_level_bottom = dice.one_in(2);
  const bool has_level_top = !has_level_bottom && dice.one_in(3);
  Corners corners{};
  for (int i = 0; i < 4; ++i) {
    if (!has_level_bottom) corners[i] = static_cast<int8_t>(dice.between(-20, 127));
    if (!has_level_top) corners[i + 4] = static_cast<int8_t>(dice.between(-128, 20));
  }
  return Node::deformed(corners, all_faces(static_cast<uint8_t>(dice.between(0, 7))));
}

Cube cube_at(IVec3 point, int size) {
  return {glm::clamp(point, 0, kWorldSize - 1) / size * size, size};
}

Node hills(Dice& dice, const Box& area) {
  return hills_of(dice, area, dice.pick({16, 32, 32, 64}));
}

Node caves(Dice& dice, const Box& area) {
  Node world = hills_of(dice, area, 32);
  const int roof = area.min.y + 96;
  add_surface(world, dice, area, roof, 32, true);
  for (int slabs = 0; slabs < 8; ++slabs) {
    IVec3 min = low_point(dice, area, 0);
    min.y = roof + dice.between(0, 24);
    fill(world, {min, min + dice.between({32, 8, 32}, {96, 32, 96})});
  }
  return world;
}

Node rubble(Dice& dice, const Box& area) {
  Node world = slab_under(area);
  for (int boxes = 0; boxes < 12; ++boxes) {
    const IVec3 min = low_point(dice, area, 64) / 8 * 8;
    fill(world, {min, min + dice.between(IVec3(1), IVec3(5)) * 8});
  }
  // The largest go first, since a small one inside them costs thousands of cells.
  for (const auto& [size, count] : {std::pair{32, 40}, {16, 70}, {8, 10}}) {
    for (int slopes = 0; slopes < count; ++slopes) {
      const Cube cube = cube_at(low_point(dice, area, dice.pick({32, 48, 128})), size);
      if (find_node(world, cube).node->type() != NodeType::deformed) {
        put(world, cube, any_slope(dice));
      }
    }
  }
  return world;
}

Node ramps(Dice& dice, const Box& area) {
  Node world = slab_under(area);
  WorkBudget work = WorkBudget::unlimited();
  for (int count = 0; count < 10; ++count) {
    const bool hangs = dice.one_in(5);
    const int run = 16 * dice.between(1, 4);
    const int rise = dice.one_in(3) ? run : 2 * dice.between(2, run / 2);
    IVec3 min = low_point(dice, {area.min, area.max - run}, 0) / 16 * 16;
    min.y += hangs ? 80 : kFloor;
    const Face towards = dice.pick({Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z});
    world = with_ramp(world, {{min, min + IVec3(run, rise, run)}, towards, {}, hangs}, work);
  }
  return world;
}

Node blocks(Dice& dice, const Box& area) {
  Node world = slab_under(area);
  for (int boxes = 0; boxes < 28; ++boxes) {
    IVec3 min = low_point(dice, area, 0) / 4 * 4;
    min.y += kFloor + dice.pick({0, 0, 0, 0, 0, 48, 56, 58, 72, 74});
    const IVec3 size{4 * dice.between(1, 10), dice.pick({2, 8, 16, 18, 18, 20, 36, 48, 64}),
                     4 * dice.between(1, 10)};
    fill(world, {min, min + size});
  }
  for (int wedges = 0; wedges < 24; ++wedges) {
    const int size = dice.pick({16, 16, 32});
    const Cube cube = cube_at(low_point(dice, area, 64) + IVec3(0, kFloor, 0), size);
    if (find_node(world, cube).node->is_empty()) put(world, cube, any_wedge(dice));
  }
  return world;
}

Node pillars(Dice& dice, const Box& area) {
  Node world = slab_under(area);
  for (int groups = 0; groups < 16; ++groups) {
    const IVec3 corner = low_point(dice, area, 0) / 16 * 16 + IVec3(0, kFloor, 0);
    for (int boxes = 0; boxes < 4; ++boxes) {
      const IVec3 min = corner + 2 * dice.between(IVec3(0), {5, 0, 5});
      fill(world, {min, min + 2 * dice.between({1, 10, 1}, {5, 32, 5})});
    }
  }
  return world;
}

Node clutter(Dice& dice, const Box& area) {
  Node world = slab_under(area);
  for (int cubes = 0; cubes < 500; ++cubes) {
    const int size = dice.pick({2, 4, 8, 16});
    const Cube cube = cube_at(dice.between(area.min, area.max - 1), size);
    if (!find_node(world, cube).node->is_empty()) continue;
    put(world, cube, dice.one_in(4) ? any_wedge(dice) : Node::solid({}));
  }
  return world;
}

Node gravel(Dice& dice, const Box& area) {
  // A pattern that repeats takes little room in a file.
  Node pattern;
  add_surface(pattern, dice, {IVec3(0), IVec3(16)}, 0, kCellSize, false);
  const Node tile = *find_node(pattern, {IVec3(0), 16}).node;
  Node world = slab_under(area);
  for (int z = area.min.z; z < area.max.z; z += 16) {
    for (int x = area.min.x; x < area.max.x; x += 16) {
      if (!dice.one_in(8)) put(world, {{x, area.min.y + kFloor, z}, 16}, tile);
    }
  }
  return world;
}

Node sponge(Dice& dice, const Box& area) {
  Node::Children eighths;
  for (Node& eighth : eighths) eighth = dice.one_in(2) ? Node() : Node::solid({});
  eighths[0] = Node::solid({});
  eighths[7] = any_slope(dice);
  const Node tile = repeated(Node::subdivided(eighths), dice.between(1, 2));
  Node world;
  for (int y = area.min.y; y < area.max.y; y += 64) {
    for (int z = area.min.z; z < area.max.z; z += 64) {
      for (int x = area.min.x; x < area.max.x; x += 64) put(world, {{x, y, z}, 64}, tile);
    }
  }
  return world;
}

Node rock(Dice& dice, const Box& area) {
  Node world = Node::solid({});
  for (int rooms = dice.pick({0, 2, 4}); rooms > 0; --rooms) {
    const IVec3 min = low_point(dice, area, 64) / 4 * 4;
    fill(world, {min, min + 4 * dice.between({7, 14, 7}, {16, 20, 16})}, EditOp::carve);
  }
  return world;
}

Node bare(Dice& dice, const Box& area) {
  Node world;
  for (int boxes = dice.between(0, 3); boxes > 0; --boxes) {
    put(world, cube_at(low_point(dice, area, 0), 64),
        dice.one_in(2) ? Node::solid({}) : any_slope(dice));
  }
  return world;
}

}  // namespace qek::rough
