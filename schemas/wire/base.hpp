#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/state.hpp"

// The original game's 15 packets. Each has its type byte, and `parts` gives its fields in wire
// order; the few with no `parts` have a layout of their own in schemas/wire/fixed_layouts.cpp.
namespace qek::wire {

inline constexpr size_t kMaxNameBytes = 16;  // in a Hello

// The bits of BaseInput::keys that a Command shares. The fire bit means nothing: Fire shoots.
inline constexpr uint8_t kBaseKeyButtons = button::kForward | button::kBack | button::kLeft |
                                           button::kRight | button::kJump | button::kEditing;
inline constexpr uint8_t kBaseKeyGod = 1 << 7;

// To the host.

struct Hello {
  static constexpr uint8_t kType = 0x01;
  std::string name;
};

struct BaseInput {
  static constexpr uint8_t kType = 0x03;
  uint16_t sequence = 0;
  float yaw = 0;
  float pitch = 0;
  uint8_t keys = 0;
  static auto parts(auto& p) { return std::tie(p.sequence, p.yaw, p.pitch, p.keys); }
};

struct Fire {
  static constexpr uint8_t kType = 0x08;
  float yaw = 0;
  float pitch = 0;
  uint8_t crouch = 0;
  static auto parts(auto& p) { return std::tie(p.yaw, p.pitch, p.crouch); }
};

struct EditRegion {
  static constexpr uint8_t kType = 0x09;
  RegionEdit edit;
};

struct SaveMap {
  static constexpr uint8_t kType = 0x0B;
  std::string name;
};

struct LoadMap {
  static constexpr uint8_t kType = 0x0C;
  std::string name;
};

struct NewMap {
  static constexpr uint8_t kType = 0x0E;
  static auto parts(auto& /*p*/) { return std::tie(); }
};

struct ListMaps {
  static constexpr uint8_t kType = 0x0F;
  static auto parts(auto& /*p*/) { return std::tie(); }
};

// To a client.

struct YourId {
  static constexpr uint8_t kType = 0x01;
  PlayerId id = kNobody;
  static auto parts(auto& p) { return std::tie(p.id); }
};

struct StateRecord {
  PlayerId id = kNobody;
  Vec3 position{0};
  Vec3 velocity{0};
  float yaw = 0;
  uint8_t health = 0;
  static auto parts(auto& p) { return std::tie(p.id, p.position, p.velocity, p.yaw, p.health); }
};

struct BaseState {
  static constexpr uint8_t kType = 0x02;
  std::vector<StateRecord> players;
};

struct SpawnRocket {
  static constexpr uint8_t kType = 0x04;
  uint8_t rocket = 0;
  PlayerId owner = kNobody;
  Vec3 position{0};
  Vec3 velocity{0};
  static auto parts(auto& p) { return std::tie(p.rocket, p.owner, p.position, p.velocity); }
};

struct Explode {
  static constexpr uint8_t kType = 0x05;
  uint8_t rocket = 0;
  Vec3 position{0};
  static auto parts(auto& p) { return std::tie(p.rocket, p.position); }
};

struct Damage {
  static constexpr uint8_t kType = 0x06;
  PlayerId player = kNobody;
  int8_t health_change = 0;
  static auto parts(auto& p) { return std::tie(p.player, p.health_change); }
};

struct Obituary {
  static constexpr uint8_t kType = 0x07;
  PlayerId killer = kNobody;
  PlayerId victim = kNobody;
  static auto parts(auto& p) { return std::tie(p.killer, p.victim); }
};

struct MapFull {
  static constexpr uint8_t kType = 0x0A;
  Node world;
};

struct ConsoleMessage {
  static constexpr uint8_t kType = 0x0D;
  std::string text;
};

}  // namespace qek::wire
