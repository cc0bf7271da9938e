#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/event.hpp"

// One frame of what there is to see and hear. The live client and the replay viewer both fill one,
// and the renderer knows nothing else.
namespace qek::client {

inline constexpr float kDefaultFovDegrees = 75;

struct Camera {
  Vec3 eye{0};
  Aim aim;
  float fov_degrees = kDefaultFovDegrees;  // vertical
  float scale = 1;                         // of whoever looks; to the small, the fog is nearer
};

struct ScenePlayer {
  PlayerId id = kNobody;
  Vec3 position{0};
  Vec3 velocity{0};
  Aim aim;
  int health = 0;
  bool crouched = false;
  bool editing = false;
  bool immune = false;

  Vec3 eye(float scale = 1) const {
    return position + kUp * ((crouched ? kCrouchedEyeHeight : kEyeHeight) * scale);
  }
};

// A player of the simulation, shown at a place and an aim between two ticks.
inline ScenePlayer scene_player(const Player& player, Vec3 position, Aim aim) {
  return {.id = player.id,
          .position = position,
          .velocity = player.body.velocity,
          .aim = aim,
          .health = player.health,
          .crouched = player.is_crouched(),
          .editing = player.is_editing(),
          .immune = player.is_immune()};
}

inline constexpr size_t kMaxGhosts = 4;

struct SceneGhost {
  uint8_t slot = 0;    // which gives its colour; 0 is the player's own best
  ScenePlayer figure;  // of nobody
};

struct SceneRocket {
  PlayerId owner = kNobody;
  uint32_t command = 0;
  Vec3 position{0};
  Vec3 direction{0};
};

// An event, and the place that its sound and particles come from.
struct SceneEvent {
  Event event;
  Vec3 position{0};
};

enum class MarkKind : uint8_t { cursor, build, carve, paint, selection, corner, paste, zone };

// A wireframe box that the editor shows.
struct Mark {
  MarkKind kind = MarkKind::cursor;
  Vec3 min{0};
  Vec3 max{0};
};

// The way that a player's feet would go.
struct Arc {
  std::vector<Vec3> points;
  bool lands = false;  // at the last one
};

struct EditorOverlay {
  int grid = 8;
  std::vector<Mark> marks;
  std::vector<SpawnPoint> spawns;
  std::array<Arc, 2> arcs;  // of a jump, and of a rocket jump; they may be empty
  // A world that holds only what a paste would add, drawn see-through.
  std::optional<Node> paste_preview;
};

struct Scene {
  Camera camera;
  PlayerId eyes_of = kNobody;  // the player whose eyes the camera is in; their body is not drawn
  Node world;
  Rules rules;
  Zones zones;
  size_t checkpoints_passed = 0;     // by that player
  std::vector<ScenePlayer> players;  // the living, that player among them
  std::vector<SceneGhost> ghosts;
  std::vector<SceneRocket> rockets;
  std::vector<SceneEvent> events;  // since the last frame
  bool editing = false;
  EditorOverlay overlay;  // shown while editing

  void show_map(const Map& map) {
    world = map.world;
    rules = map.rules;
    zones = map.zones;
  }

  // For those who look at the scene to cast rays with. It lasts from one frame to the next.
  Collider& collider() const { return cached_collider.follow(world, rules.scale); }
  mutable Collider cached_collider;
};

}  // namespace qek::client
