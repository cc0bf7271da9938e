#include "frontends/mesh/stl/boundary.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "frontends/mesh/cover.hpp"

namespace qek::mesh {
namespace {

// Every corner of a cube, deformed or not, lies on a grid this fine.
constexpr int64_t kFineSteps = kFullHeight / kCellSize;

// The part of a face where a·u + b·v ≥ c, with u and v in fine steps along its two tangents.
struct Limit {
  int64_t a = 0, b = 0, c = 0;

  Limit opposite() const { return {-a, -b, -c}; }
};

// Where two limits' lines meet: (u / w, v / w), with w > 0 if they follow each other anticlockwise.
struct Crossing {
  int64_t u = 0, v = 0, w = 0;

  Crossing(const Limit& p, const Limit& q)
      : u(p.c * q.b - q.c * p.b), v(p.a * q.c - q.a * p.c), w(p.a * q.b - q.a * p.b) {}
  int64_t depth_in(const Limit& limit) const { return limit.a * u + limit.b * v - limit.c * w; }
};

Limit limit_of(const HalfPlane& plane, int axis) {
  const glm::i64vec3 origin(plane.origin * static_cast<float>(kFineSteps));
  const glm::i64vec3 inward(plane.inward * static_cast<float>(kFineSteps));
  const int u = first_tangent(axis);
  const int v = second_tangent(axis);
  const int64_t common = std::gcd(inward[u], inward[v]);
  const Limit direction{inward[u] / common, inward[v] / common};
  return {direction.a, direction.b, direction.a * origin[u] + direction.b * origin[v]};
}

// A convex part of a contact. It is kept as its sides, so that cutting it needs no rounding.
class Region {
 public:
  explicit Region(const Contact& contact) : axis_(contact.axis), level_(contact.square.min[axis_]) {
    const int64_t u = contact.square.min[first_tangent(axis_)] * kFineSteps;
    const int64_t v = contact.square.min[second_tangent(axis_)] * kFineSteps;
    const int64_t size = contact.square.size * kFineSteps;
    sides_ = {{{0, 1, v}, {-1, 0, -u - size}, {0, -1, -v - size}, {1, 0, u}}};
  }

  // Nothing remains of a region that only touches the limit.
  Region within(const Limit& keep) const {
    Region part = *this;
    if (!reaches_past(keep)) return part;
    part.count_ = 0;
    for (int i = 0; i < count_; ++i) {
      const int64_t from = corner_before(i).depth_in(keep);
      const int64_t to = corner_before((i + 1) % count_).depth_in(keep);
      if (from > 0 || to > 0) part.sides_[part.count_++] = sides_[i];
      if (from > 0 && to <= 0) part.sides_[part.count_++] = keep;
    }
    return part;
  }

  void add_facet(const Contact& contact, Face face, std::vector<Facet>& facets) const {
    if (count_ == 0) return;
    Facet& facet = facets.emplace_back(
        Facet{.count = count_,
              .normal = normal_of(face),
              .leaf = contact.behind(face).cube.min,
              .faces_slope = contact.ahead(face).node->type() == NodeType::deformed});
    for (int i = 0; i < count_; ++i) {
      // One division of exact numbers, so that the result does not depend on which lines gave it.
      const Crossing corner = corner_before(is_positive(face) ? i : count_ - 1 - i);
      const auto divisor = static_cast<double>(corner.w * kFineSteps);
      facet.points[i][axis_] = level_;
      facet.points[i][first_tangent(axis_)] = static_cast<double>(corner.u) / divisor;
      facet.points[i][second_tangent(axis_)] = static_cast<double>(corner.v) / divisor;
    }
  }

 private:
  Crossing corner_before(int side) const {
    return {sides_[(side + count_ - 1) % count_], sides_[side]};
  }

  bool reaches_past(const Limit& limit) const {
    for (int i = 0; i < count_; ++i) {
      if (corner_before(i).depth_in(limit) < 0) return true;
    }
    return false;
  }

  int axis_;
  int level_;
  std::array<Limit, Facet::kMaxPoints> sides_{};  // anticlockwise
  int count_ = 4;
};

// The diagonal of a cube that has no thickness along it, and so is two solids.
std::optional<Limit> pinched_diagonal(const PlacedNode& leaf) {
  if (leaf.node->type() != NodeType::deformed) return std::nullopt;
  const Shape shape = shape_of(*leaf.node);
  const auto [from, beside, to] = shape.prism_columns(0);
  if (shape.top[from] > shape.bottom[from] || shape.top[to] > shape.bottom[to]) return std::nullopt;
  const Vec3 start = column_point(leaf.cube, from, 0);
  return limit_of({start, glm::cross(column_point(leaf.cube, to, 0) - start, kUp)}, 1);
}

// What shows of the leaf behind `face`.
void add_exposed(const Contact& contact, Face face, std::vector<Facet>& facets) {
  const Cover own = cover_of(contact.behind(face), face);
  if (!own.any) return;
  const Cover other = cover_of(contact.ahead(face), face_on(contact.axis, !is_positive(face)));
  const auto add_uncovered = [&](const Region& filled) {
    if (!other.any) return filled.add_facet(contact, face, facets);
    for (int i = 0; i < other.limit_count; ++i) {
      filled.within(limit_of(other.limits[i], contact.axis).opposite())
          .add_facet(contact, face, facets);
    }
  };
  Region filled(contact);
  for (int i = 0; i < own.limit_count; ++i)
    filled = filled.within(limit_of(own.limits[i], contact.axis));
  const auto diagonal = contact.axis == 1 ? pinched_diagonal(contact.behind(face)) : std::nullopt;
  if (!diagonal) return add_uncovered(filled);
  add_uncovered(filled.within(*diagonal));
  add_uncovered(filled.within(diagonal->opposite()));
}

// The tops and bottoms that lie inside the cube.
void add_caps(const PlacedNode& leaf, std::vector<Facet>& facets) {
  const Shape shape = shape_of(*leaf.node);
  for (int prism = 0; prism < 2; ++prism) {
    for (const Face face : {Face::neg_y, Face::pos_y}) {
      if (shape.prism_thickness(prism) == 0 || is_flush(shape, prism, face)) continue;
      const auto corners = prism_cap(shape, leaf.cube, prism, face).points;
      const Point a = corners[0];
      const Point b = corners[1];
      const Point c = corners[2];
      facets.push_back({{a, b, c}, 3, glm::normalize(glm::cross(b - a, c - a)), leaf.cube.min});
    }
  }
}

struct FacetLister {
  Box box;
  std::vector<Facet>& facets;

  bool touches(const Box& other) const {
    return glm::all(glm::lessThanEqual(other.min, box.max)) &&
           glm::all(glm::lessThanEqual(box.min, other.max));
  }

  void visit(const Contact& contact) {
    Box square = contact.square.box();
    square.max[contact.axis] = square.min[contact.axis];
    if (!touches(square)) return;
    if (box.contains(square) ||
        !(contact.low.node->is_subdivided() || contact.high.node->is_subdivided())) {
      return for_each_contact(contact, [&](const Contact& leaves) {
        for (const bool positive : {false, true})
          add_exposed(leaves, face_on(leaves.axis, positive), facets);
      });
    }
    const int across = 1 << contact.axis;
    for (int index = 0; index < 8; ++index) {
      if ((index & across) != 0) continue;
      visit({part_of(contact.low, index | across), part_of(contact.high, index), contact.axis,
             contact.square.child(index)});
    }
  }

  void visit_inside(const PlacedNode& placed) {
    if (!touches(placed.cube.box())) return;
    if (placed.node->type() == NodeType::deformed) add_caps(placed, facets);
    if (!placed.node->is_subdivided()) return;
    for (int index = 0; index < 8; ++index) {
      const PlacedNode child = part_of(placed, index);
      visit_inside(child);
      for (int axis = 0; axis < 3; ++axis) {
        if ((index >> axis & 1) != 0)
          visit({part_of(placed, index ^ 1 << axis), child, axis, child.cube});
      }
    }
  }
};

}  // namespace

void list_facets(const Node& world, const Box& box, std::vector<Facet>& facets) {
  FacetLister lister{box, facets};
  const PlacedNode root{&world, {}};
  lister.visit_inside(root);
  for (int side = 0; side < kFaceCount; ++side) {
    lister.visit(contact_across(root, static_cast<Face>(side), outside()));
  }
}

}  // namespace qek::mesh
