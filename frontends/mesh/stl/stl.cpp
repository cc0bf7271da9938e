#include "frontends/mesh/stl/stl.hpp"

#include <numeric>

#include "frontends/mesh/stl/seams.hpp"
#include "sim/world/edit.hpp"

namespace qek::mesh {
namespace {

constexpr std::string_view kStlTitle = "Qek map";  // a text STL would start with "solid"
constexpr size_t kStlTitleBytes = 80;
constexpr size_t kStlTriangleBytes = 50;
// The world is exported a node at a time, each of at most this size as a .cmap.
constexpr uint32_t kMaxStlPieceBytes = 32 << 10;

using StlTriangle = std::array<Vec3, 3>;

class Triangulator {
 public:
  Triangulator(const Node& world, float scale) : world_(world), scale_(scale) {}

  // Calls `take` with the triangles of each piece of the node, until it gives an error.
  Result<> for_each_piece(const PlacedNode& placed, const auto& take) {
    if (placed.node->is_empty()) return {};
    if (placed.node->cmap_bytes() <= kMaxStlPieceBytes) return take(triangulate(placed.cube.box()));
    Result<> done;
    for (int index = 0; index < 8 && done; ++index)
      done = for_each_piece(part_of(placed, index), take);
    return done;
  }

 private:
  std::span<const StlTriangle> triangulate(const Box& box) {
    facets_.clear();
    triangles_.clear();
    list_facets(world_, box, facets_);
    seams_.join(facets_);
    for (uint32_t index = 0; index < facets_.size(); ++index) {
      const Facet& facet = facets_[index];
      if (!box.contains({facet.leaf, facet.leaf + 1})) continue;
      seams_.trace_outline(index, outline_);
      add_outline(facet);
    }
    return triangles_;
  }

  // Points that lie in a row need a fan from the middle, or some triangles would have no area.
  void add_outline(const Facet& facet) {
    // A slope's ridge may lie along a diagonal of the face that it touches, which would share it.
    if (std::ssize(outline_) == facet.count && (facet.count == 3 || !facet.faces_slope)) {
      for (int i = 2; i < facet.count; ++i) add(outline_[0], outline_[i - 1], outline_[i]);
      return;
    }
    const Point sum = std::accumulate(&facet.points[0], &facet.points[facet.count], Point(0));
    const Point middle = sum / static_cast<double>(facet.count);
    for (size_t i = 0; i < outline_.size(); ++i) {
      add(middle, outline_[i], outline_[(i + 1) % outline_.size()]);
    }
  }

  void add(Point a, Point b, Point c) {
    const StlTriangle triangle{Vec3(a * scale_), Vec3(b * scale_), Vec3(c * scale_)};
    const bool has_collapsed =
        triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
    if (!has_collapsed) triangles_.push_back(triangle);
  }

  const Node& world_;
  double scale_;
  std::vector<Facet> facets_;
  Seams seams_;
  std::vector<Point> outline_;
  std::vector<StlTriangle> triangles_;
};

void append_triangle(Bytes& out, const StlTriangle& triangle) {
  const Point a = triangle[0];
  const Point area = glm::cross(Point(triangle[1]) - a, Point(triangle[2]) - a);
  const Vec3 normal = area == Point(0) ? area : glm::normalize(area);
  for (const Vec3 v : {normal, triangle[0], triangle[1], triangle[2]}) {
    // Adding zero turns -0 into 0, since readers match vertices by their bytes.
    for (const float value : {v.x, -v.z, v.y}) append_number(out, value + 0.0F);
  }
  append_number<uint16_t>(out, 0);
}

Node part_to_export(Node world, const StlOptions& options) {
  const Box kept = touched_cells(options.box);
  if (kept.empty()) return {};
  for (int axis = 0; axis < 3; ++axis) {
    Box before = Cube{}.box();
    Box after = before;
    before.max[axis] = kept.min[axis];
    after.min[axis] = kept.max[axis];
    for (const Box& box : {before, after}) {
      if (!box.empty()) world = edited(world, RegionEdit{EditOp::carve, box});
    }
  }
  if (!options.base || world.is_empty()) return world;
  Box slab = differing_box(world, Node{});
  slab.min.y = 0;
  slab.max.y = static_cast<int>(kFloorHeight);
  return edited(world, RegionEdit{EditOp::build, slab});
}

}  // namespace

StlExport::StlExport(const Node& world, const StlOptions& options)
    : part_(part_to_export(world, options)), scale_(options.scale) {
  std::ignore = Triangulator(part_, scale_)
                    .for_each_piece({&part_, {}}, [&](std::span<const StlTriangle> piece) {
                      triangles_ += piece.size();
                      return Result<>();
                    });
}

uint64_t StlExport::bytes() const {
  return kStlTitleBytes + sizeof triangles_ + uint64_t{triangles_} * kStlTriangleBytes;
}

Result<> StlExport::write(const std::function<Result<>(ByteView)>& sink) const {
  Bytes out(kStlTitle.begin(), kStlTitle.end());
  out.resize(kStlTitleBytes);
  append_number(out, triangles_);
  if (Result<> written = sink(out); !written) return written;
  return Triangulator(part_, scale_)
      .for_each_piece({&part_, {}}, [&](std::span<const StlTriangle> piece) {
        out.clear();
        for (const StlTriangle& triangle : piece) append_triangle(out, triangle);
        return sink(out);
      });
}

Bytes StlExport::whole() const {
  Bytes file;
  file.reserve(bytes());
  std::ignore = write([&](ByteView piece) {
    append_bytes(file, piece);
    return Result<>();
  });
  return file;
}

}  // namespace qek::mesh
