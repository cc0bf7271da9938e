#pragma once

#include <string>

#include "frontends/client/scene/scene.hpp"
#include "sim/zones/savepoint.hpp"

namespace qek::client {

// The arcs of a running jump and of a rocket jump, from a spot on the map.
class JumpPreview {
 public:
  // From off, to following the crosshair, to pinned where they are, and round again.
  void switch_mode();
  void switch_off() { mode_ = Mode::off; }
  bool follows_crosshair() const { return mode_ == Mode::following; }

  // Call once a frame. Pinned arcs still follow the map's edits.
  void follow(const Map& map, std::optional<SpawnPoint> pointed);
  const std::array<Arc, 2>& arcs() const { return arcs_; }
  // How far they go, in the world's units. Empty while there are none.
  const std::string& summary() const { return summary_; }

 private:
  enum class Mode : uint8_t { off, following, pinned };

  Mode mode_ = Mode::off;
  std::optional<SpawnPoint> from_;
  Map map_;
  Collider collider_;
  std::array<Arc, 2> arcs_;
  std::string summary_;
};

// At rest on this spot, with the checkpoints behind it passed, for trying a course from there.
Savepoint savepoint_on_course(const Map& map, SpawnPoint spot);

}  // namespace qek::client
