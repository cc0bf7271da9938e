#pragma once

#include <glm/vec4.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "frontends/render/palette.hpp"
#include "frontends/render/view.hpp"

namespace qek::render {

// A colour with premultiplied alpha, so that one blend both covers and adds light.
using Paint = glm::vec4;

inline Paint covering(Colour colour, float opacity = 1) { return Paint(colour, 1) * opacity; }
inline Paint glowing(Colour colour, float strength = 1) { return {colour * strength, 0}; }

// A place and a bearing for a model: x is its right, y its top and z its back.
struct Pose {
  Vec3 origin{0};
  glm::mat3 axes{1};

  Vec3 point(Vec3 local) const { return origin + axes * local; }
  Pose moved(Vec3 local) const { return {point(local), axes}; }
  Pose scaled(float factor) const { return {origin, axes * factor}; }
  Pose pitched(float radians) const;  // lifts the front
  Pose turned(float radians) const;   // to the left
};

// A radius at some distance ahead of a pose.
struct Section {
  float ahead = 0;
  float radius = 0;
};

// It has no defaults, so that the memory which a scene never fills is never touched.
struct ShapeVertex {
  Vec3 position;  // from the eye
  std::array<uint8_t, 4> paint;
  // Paint fades out where x and y leave the unit circle; the larger z is, the sharper the edge.
  std::array<int8_t, 4> falloff;
};

// A list of triangles for one frame and one draw call. Its memory is fixed, and what does not fit
// is left out. Solids are convex and keep only the faces turned to the eye, so they can be
// see-through.
class Shapes {
 public:
  explicit Shapes(size_t max_vertices)
      : memory_(new ShapeVertex[max_vertices]), vertices_(memory_.get(), max_vertices) {}

  void begin(const View& view);
  const View& view() const { return view_; }
  std::span<const ShapeVertex> vertices() const { return {vertices_.data(), count_}; }
  // The vertices, and the room that is left after them.
  std::span<const ShapeVertex> storage() const { return vertices_; }

  // While it is set, every face takes this paint in place of its own.
  void set_tint(std::optional<Paint> tint) { tint_ = tint; }

  void triangle(const std::array<Vec3, 3>& points, const std::array<Paint, 3>& paints);
  // Anticlockwise seen from outside. It is shaded by the sun unless `glow` is 1.
  void face(std::span<const Vec3> points, Paint paint, float glow = 0);

  // `taper` scales the top.
  void box(const Pose& pose, Vec3 centre, Vec3 size, Paint paint, float taper = 1, float glow = 0);
  // Eight-sided, along the pose's forward axis and closed at both ends.
  void tube(const Pose& pose, Section back, Section front, Paint paint, float glow = 0);
  // Twenty-sided, with a radius of one in the pose's units.
  void ball(const Pose& pose, Paint paint, float glow = 0);

  // A soft-edged ellipse with these two radii. A sharpness of 1 fades from the very centre.
  void spot(Vec3 centre, Vec3 first, Vec3 second, Paint paint, int sharpness = 1);
  // A spot that faces the eye.
  void puff(Vec3 centre, float radius, Paint paint, int sharpness = 1);
  // A band that faces the eye, from full width and paint at `head` to nothing at `tail`.
  void streak(Vec3 head, Vec3 tail, float radius, Paint paint);
  // As wide at any distance, in thousandths of the picture's height.
  void line(Vec3 from, Vec3 to, float width, Paint paint);
  // A box's twelve lines.
  void edges(Vec3 min, Vec3 max, float width, Paint paint);

 private:
  ShapeVertex vertex(Vec3 point, Paint paint, int x = 0, int y = 0, int sharpness = 1) const;
  void add(const ShapeVertex& a, const ShapeVertex& b, const ShapeVertex& c);
  void add_quad(const std::array<ShapeVertex, 4>& corners);

  View view_;
  std::optional<Paint> tint_;
  std::unique_ptr<ShapeVertex[]> memory_;
  std::span<ShapeVertex> vertices_;
  size_t count_ = 0;
};

// What moves, sorted by how it is drawn. The first two are in player units.
struct Layers {
  static constexpr size_t kMaxVertices = 48 << 10;
  Shapes solid{2 * kMaxVertices};  // a full server in view, and its rockets
  Shapes blended{kMaxVertices};
  Shapes zones{kMaxVertices};
  Shapes overlay{kMaxVertices};  // shows faintly through walls
};

}  // namespace qek::render
