#include "frontends/render/shapes/shapes.hpp"

#include <cmath>
#include <utility>

#include "frontends/render/light.hpp"

#include "frontends/render/trigonometry.hpp"

namespace qek::render {
namespace {

constexpr int kTubeSides = 8;
constexpr float kOctagonLong = 0.9239F;  // the cosine and sine of a sixteenth of a turn
constexpr float kOctagonShort = 0.3827F;
constexpr std::array<glm::vec2, kTubeSides> kOctagon{{{kOctagonLong, kOctagonShort},
                                                      {kOctagonShort, kOctagonLong},
                                                      {-kOctagonShort, kOctagonLong},
                                                      {-kOctagonLong, kOctagonShort},
                                                      {-kOctagonLong, -kOctagonShort},
                                                      {-kOctagonShort, -kOctagonLong},
                                                      {kOctagonShort, -kOctagonLong},
                                                      {kOctagonLong, -kOctagonShort}}};

// Brighter and flatter than the world's light, so that a player is never lost in a shadow.
float model_brightness(Vec3 normal) {
  return 0.8F + 0.09F * normal.y + 0.14F * glm::dot(normal, kToSun) + 0.05F * std::abs(normal.x);
}

}  // namespace

Pose Pose::pitched(float radians) const {
  const float sin = sine_of(radians);
  const float cos = cosine_of(radians);
  return {origin, {axes[0], axes[1] * cos + axes[2] * sin, axes[2] * cos - axes[1] * sin}};
}

Pose Pose::turned(float radians) const {
  const float sin = sine_of(radians);
  const float cos = cosine_of(radians);
  return {origin, {axes[0] * cos - axes[2] * sin, axes[1], axes[2] * cos + axes[0] * sin}};
}

void Shapes::begin(const View& view) {
  view_ = view;
  count_ = 0;
}

ShapeVertex Shapes::vertex(Vec3 point, Paint paint, int x, int y, int sharpness) const {
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::clamp(value, 0.0F, 1.0F) * 255);
  };
  return {point - view_.eye,
          {byte(paint.r), byte(paint.g), byte(paint.b), byte(paint.a)},
          {static_cast<int8_t>(x), static_cast<int8_t>(y), static_cast<int8_t>(sharpness)}};
}

void Shapes::add(const ShapeVertex& a, const ShapeVertex& b, const ShapeVertex& c) {
  if (count_ + 3 > vertices_.size()) return;
  vertices_[count_++] = a;
  vertices_[count_++] = b;
  vertices_[count_++] = c;
}

void Shapes::add_quad(const std::array<ShapeVertex, 4>& corners) {
  add(corners[0], corners[1], corners[2]);
  add(corners[0], corners[2], corners[3]);
}

void Shapes::triangle(const std::array<Vec3, 3>& points, const std::array<Paint, 3>& paints) {
  add(vertex(points[0], paints[0]), vertex(points[1], paints[1]), vertex(points[2], paints[2]));
}

void Shapes::face(std::span<const Vec3> points, Paint paint, float glow) {
  // By the diagonals, which still cross when one side of a quad has no length.
  const Vec3 normal = glm::cross(points[2] - points[0], points.back() - points[1]);
  if (glm::dot(normal, view_.eye - points[0]) <= 0) return;
  paint = tint_.value_or(paint);
  const float brightness = glm::mix(model_brightness(glm::normalize(normal)), 1.0F, glow);
  const ShapeVertex first = vertex(points[0], {Colour(paint) * brightness, paint.a});
  const size_t added = 3 * (points.size() - 2);
  if (count_ + added > vertices_.size()) return;
  // From locals, since the compiler must take each byte written to change any member.
  ShapeVertex* next = &vertices_[std::exchange(count_, count_ + added)];
  const Vec3 eye = view_.eye;
  ShapeVertex last{points[1] - eye, first.paint, first.falloff};
  for (const Vec3 point : points.subspan(2)) {
    *next++ = first;
    *next++ = last;
    last.position = point - eye;
    *next++ = last;
  }
}

void Shapes::box(const Pose& pose, Vec3 centre, Vec3 size, Paint paint, float taper, float glow) {
  static constexpr std::array<std::array<int, 4>, kFaceCount> kCornersOfFace{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  std::array<Vec3, 8> corners;
  const Vec3 middle = pose.point(centre);
  for (const int top : {0, 2}) {
    const float half = top != 0 ? taper / 2 : 0.5F;
    const Vec3 level = middle + pose.axes[1] * (top != 0 ? size.y / 2 : -size.y / 2);
    const Vec3 right = pose.axes[0] * (size.x * half);
    const Vec3 back = pose.axes[2] * (size.z * half);
    corners[top] = level - right - back;
    corners[top + 1] = level + right - back;
    corners[top + 4] = level - right + back;
    corners[top + 5] = level + right + back;
  }
  for (const auto& [a, b, c, d] : kCornersOfFace) {
    face(std::array{corners[a], corners[b], corners[c], corners[d]}, paint, glow);
  }
}

void Shapes::tube(const Pose& pose, Section back, Section front, Paint paint, float glow) {
  std::array<Vec3, kTubeSides> rear;
  std::array<Vec3, kTubeSides> fore;
  for (int i = 0; i < kTubeSides; ++i) {
    rear[i] = pose.point({kOctagon[i] * back.radius, -back.ahead});
    fore[i] = pose.point({kOctagon[i] * front.radius, -front.ahead});
  }
  for (int i = 0; i < kTubeSides; ++i) {
    const int next = (i + 1) % kTubeSides;
    face(std::array{rear[i], fore[i], fore[next], rear[next]}, paint, glow);
  }
  face(rear, paint, glow);
  std::reverse(fore.begin(), fore.end());
  face(fore, paint, glow);
}

void Shapes::ball(const Pose& pose, Paint paint, float glow) {
  // An icosahedron: two poles, and between them a zigzag of ten corners.
  constexpr int kZigzag = 10;
  constexpr float kRingHeight = 0.4472F;
  constexpr float kRingRadius = 0.8944F;
  static const auto unit_ring = [&] {
    std::array<Vec3, kZigzag> corners;
    for (int i = 0; i < kZigzag; ++i) {
      const int angle = i * kFullTurn / kZigzag;
      corners[i] = {kRingRadius * sine(angle), i % 2 == 0 ? kRingHeight : -kRingHeight,
                    kRingRadius * cosine(angle)};
    }
    return corners;
  }();
  std::array<Vec3, kZigzag> ring;
  for (int i = 0; i < kZigzag; ++i) ring[i] = pose.point(unit_ring[i]);
  const Vec3 north = pose.point(kUp);
  const Vec3 south = pose.point(-kUp);
  for (int i = 0; i < kZigzag; i += 2) {
    const auto at = [&](int ahead) { return ring[(i + ahead) % kZigzag]; };
    face(std::array{north, at(0), at(2)}, paint, glow);
    face(std::array{at(0), at(1), at(2)}, paint, glow);
    face(std::array{at(2), at(1), at(3)}, paint, glow);
    face(std::array{south, at(3), at(1)}, paint, glow);
  }
}

void Shapes::spot(Vec3 centre, Vec3 first, Vec3 second, Paint paint, int sharpness) {
  const ShapeVertex middle = vertex(centre, paint, 0, 0, sharpness);
  const auto corner = [&](int8_t x, int8_t y) {
    const Vec3 offset = first * static_cast<float>(x) + second * static_cast<float>(y);
    return ShapeVertex{middle.position + offset, middle.paint, {x, y, middle.falloff[2]}};
  };
  add_quad({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
}

void Shapes::puff(Vec3 centre, float radius, Paint paint, int sharpness) {
  if (view_.depth_of(centre) < view_.nearest) return;
  spot(centre, view_.right * radius, view_.up * radius, paint, sharpness);
}

void Shapes::streak(Vec3 head, Vec3 tail, float radius, Paint paint) {
  constexpr int kSharpness = 2;
  const Vec3 side = direction_or(glm::cross(tail - head, head - view_.eye), view_.right) * radius;
  add(vertex(head - side, paint, -1, 0, kSharpness), vertex(head + side, paint, 1, 0, kSharpness),
      vertex(tail, Paint(0), 0, 0, kSharpness));
}

void Shapes::edges(Vec3 min, Vec3 max, float width, Paint paint) {
  const auto corner = [&](int index) {
    return glm::mix(min, max, Vec3(index & 1, (index >> 1) & 1, index >> 2));
  };
  for (int index = 0; index < 8; ++index) {
    for (const int along : {1, 2, 4}) {
      if ((index & along) == 0) line(corner(index), corner(index | along), width, paint);
    }
  }
}

void Shapes::line(Vec3 from, Vec3 to, float width, Paint paint) {
  // Moved this far towards the eye, a line keeps its pixels and clears the surface that it is on.
  constexpr float kLift = 0.015F;
  const float nearest = 2 * view_.nearest;
  constexpr int kSharpness = 2;
  if (view_.depth_of(from) > view_.depth_of(to)) std::swap(from, to);
  const float near = view_.depth_of(from);
  const float far = view_.depth_of(to);
  if (far <= nearest) return;
  if (near < nearest) from = glm::mix(from, to, (nearest - near) / (far - near));

  const float radius = std::max(width * view_.half_size.y / 1000, view_.pixel_size);
  const Vec3 across = glm::cross(to - from, from - view_.eye);
  const Vec3 side =
      direction_or(across - view_.forward * glm::dot(across, view_.forward), view_.right);
  const auto corner = [&](Vec3 end, int sign) {
    const Vec3 point = end + side * (radius * view_.depth_of(end) * static_cast<float>(sign));
    return vertex(glm::mix(point, view_.eye, kLift), paint, sign, 0, kSharpness);
  };
  add_quad({corner(from, -1), corner(from, 1), corner(to, 1), corner(to, -1)});
}

}  // namespace qek::render
