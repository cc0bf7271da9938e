#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "frontends/mesh/chunks.hpp"
#include "sim/world/ray.hpp"

namespace qek::bench {

// A world's exposed faces, merged as they are for drawing, in Embree's best hierarchy.
class EmbreeScene {
 public:
  explicit EmbreeScene(const Node& world) {
    std::vector<Vec3> corners;
    mesh::ChunkMesher mesher;
    mesher.set_world(world);
    mesher.remesh({}, UINT32_MAX, [&](const Cube&, std::span<const mesh::Vertex> vertices) {
      for (const mesh::Vertex& vertex : vertices) corners.push_back(vertex.position);
    });
    triangles_ = corners.size() / 3;

    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* points = static_cast<Vec3*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), corners.size()));
    auto* indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), triangles_));
    std::copy(corners.begin(), corners.end(), points);
    std::iota(indices, indices + corners.size(), 0);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_);
  }
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;
  ~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  size_t triangles() const { return triangles_; }

  std::optional<float> distance(const Ray& ray) const {
    RTCRayHit query{.ray = {.org_x = ray.origin.x,
                            .org_y = ray.origin.y,
                            .org_z = ray.origin.z,
                            .dir_x = ray.direction.x,
                            .dir_y = ray.direction.y,
                            .dir_z = ray.direction.z,
                            .tfar = ray.length,
                            .mask = ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene_, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene_, &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return query.ray.tfar;
  }

 private:
  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene scene_ = rtcNewScene(device_);
  size_t triangles_ = 0;
};

}  // namespace qek::bench
