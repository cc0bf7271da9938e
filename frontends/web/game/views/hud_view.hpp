#pragma once

#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/scene/name_tags.hpp"
#include "frontends/web/scene/signs.hpp"

// What is drawn over the game. The other half is page/hud/hud.js and netgraph.js.
namespace qek::web::message {

enum class PlayerMode : uint8_t { absent, waiting, editing, alive, dead };

constexpr auto names_of(Names<PlayerMode> /*enum*/) {
  return std::array{"absent", "waiting", "editing", "alive", "dead"};
}

struct Vitals {
  static constexpr const char* kTopic = "vitals";
  PlayerMode mode{};
  int health = 0;
  bool is_protected = false;
  int64_t respawn_seconds = 0;

  void json_fields(auto field) const {
    field("mode", mode);
    field("health", health);
    field("fullHealth", kFullHealth);
    field("isProtected", is_protected);
    field("respawnSeconds", respawn_seconds);
  }
};

struct Network {
  static constexpr const char* kTopic = "network";
  int ping_ms = 0;
  uint64_t corrections = 0;
  uint64_t unexplained = 0;

  void json_fields(auto field) const {
    field("pingMs", ping_ms);
    field("corrections", corrections);
    field("unexplained", unexplained);
  }
};

struct OwnShot {
  static constexpr const char* kTopic = "fired";
  float reload_seconds = 0;
  void json_fields(auto field) const { field("reloadSeconds", reload_seconds); }
};

// The player damaged someone.
struct Hit {
  static constexpr const char* kTopic = "hit";
  int damage = 0;
  void json_fields(auto field) const { field("damage", damage); }
};

// The player was damaged.
struct Hurt {
  static constexpr const char* kTopic = "hurt";
  float health_share = 0;
  void json_fields(auto field) const { field("healthShare", health_share); }
};

struct HurtDirection {
  static constexpr const char* kTopic = "hurt_direction";
  long degrees = 0;  // clockwise from straight ahead
  void json_fields(auto field) const { field("degrees", degrees); }
};

struct RocketJumped {
  static constexpr const char* kTopic = "rocket_jumped";
  void json_fields(auto /*field*/) const {}
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

// The player's speed over the ground, and the speed of running, in player units.
inline constexpr ViewTopic<int32_t> kSpeed{"speed"};

struct HudView {
  StateTopic<message::Vitals> vitals;
  StateTopic<message::HurtDirection> hurt_direction;
  StateTopic<message::Network> network;
  std::optional<Vec3> hurt_from;  // until the arc that points there has faded
  double hurt_at_ms = 0;
  std::array<int32_t, 2> speeds{-1, -1};
  NameTags tags;
  Signs signs;
};

// Rounded up, as a countdown shows them.
inline int64_t whole_seconds(int64_t ticks) {
  return (ticks + kTicksPerSecond - 1) / kTicksPerSecond;
}

// Tells the page what the latest frame has changed.
void show_hud(App& app, render::Viewport viewport);

}  // namespace qek::web::game
