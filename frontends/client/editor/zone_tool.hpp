#pragma once

#include <optional>

#include "frontends/client/editor/selection.hpp"
#include "sim/world/ray.hpp"

namespace qek::client {

// What a zone is picked and marked by: its box, or a small one round a sign.
struct ZoneBounds {
  Vec3 min{0};
  Vec3 max{0};
};
ZoneBounds bounds_of(const Zone& zone, float scale);

// The nearest zone that the ray enters, or else one that it starts in.
std::optional<size_t> zone_along(const Map& map, const Ray& ray);

// The zone that the editor has chosen, and the requests that change it. Each takes the request for
// granted, as the client's map does.
class ZoneTool {
 public:
  const std::optional<Zone>& chosen() const { return chosen_; }
  void choose(const Map& map, size_t index);
  void let_go() { chosen_.reset(); }
  // Keeps up with undo, and with other editors.
  void follow(const Map& map);

  // Of the kind last chosen with the wheel, but a checkpoint in place of a second start. `yaw` is
  // the view's.
  EditRequest make(const Map& map, const Selection& selection, int grid, uint16_t yaw);
  EditRequest make_sign(const Map& map, Vec3 place, std::string text);

  // These need a chosen zone, and give nothing where they do not apply to it.
  std::optional<EditRequest> step_kind(const Map& map, int step, uint16_t yaw);
  std::optional<EditRequest> aim(Vec3 target);
  // A teleport's exit by an eighth, and after the last, not at all.
  std::optional<EditRequest> turn();
  std::optional<EditRequest> slide(IVec3 offset);
  std::optional<EditRequest> raise_top(int units);
  std::optional<EditRequest> reword(std::string text);
  EditRequest remove();

 private:
  EditRequest add(const Map& map, Zone zone);
  std::optional<EditRequest> replace(const Zone& with);

  std::optional<Zone> chosen_;
  size_t index_ = 0;
  size_t count_ = 0;  // of the map's zones
  ZoneKind kind_ = ZoneKind::start;
};

}  // namespace qek::client
