#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "sim/state.hpp"
#include "sim/zones/savepoint.hpp"

// Everything that can happen to a match from outside. `step` ignores an input that names an unknown
// player or holds a number out of range.
namespace qek {

// Advances the player, and that player's rockets, by one tick.
struct Act {
  static constexpr std::string_view kName = "act";
  PlayerId player = kNobody;
  Command command;

  bool operator==(const Act&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Act::player);
    field("command", &Act::command);
  }
};

// Adds a waiting player.
struct Join {
  static constexpr std::string_view kName = "join";
  PlayerId player = kNobody;
  std::string name;
  bool is_bot = false;

  bool operator==(const Join&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Join::player);
    field("name", &Join::name);
    field("is_bot", &Join::is_bot);
  }
};

// The player's rockets vanish too.
struct Leave {
  static constexpr std::string_view kName = "leave";
  PlayerId player = kNobody;

  bool operator==(const Leave&) const = default;
  static void list_fields(auto&& field) { field("player", &Leave::player); }
};

struct Rename {
  static constexpr std::string_view kName = "rename";
  PlayerId player = kNobody;
  std::string name;

  bool operator==(const Rename&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Rename::player);
    field("name", &Rename::name);
  }
};

// Puts the player at a spawn point with full health, whatever they were doing.
struct Spawn {
  static constexpr std::string_view kName = "spawn";
  PlayerId player = kNobody;

  bool operator==(const Spawn&) const = default;
  static void list_fields(auto&& field) { field("player", &Spawn::player); }
};

// Takes the player out of the arena, to wait.
struct Withdraw {
  static constexpr std::string_view kName = "withdraw";
  PlayerId player = kNobody;

  bool operator==(const Withdraw&) const = default;
  static void list_fields(auto&& field) { field("player", &Withdraw::player); }
};

// To the free position nearest the one given.
struct Teleport {
  static constexpr std::string_view kName = "teleport";
  PlayerId player = kNobody;
  Vec3 position{0};

  bool operator==(const Teleport&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Teleport::player);
    field("position", &Teleport::position);
  }
};

struct SetGod {
  static constexpr std::string_view kName = "set_god";
  PlayerId player = kNobody;
  bool god = false;

  bool operator==(const SetGod&) const = default;
  static void list_fields(auto&& field) {
    field("player", &SetGod::player);
    field("god", &SetGod::god);
  }
};

// Zero kills.
struct SetHealth {
  static constexpr std::string_view kName = "set_health";
  PlayerId player = kNobody;
  int16_t health = kFullHealth;

  bool operator==(const SetHealth&) const = default;
  static void list_fields(auto&& field) {
    field("player", &SetHealth::player);
    field("health", &SetHealth::health);
  }
};

struct ChangeMap {
  static constexpr std::string_view kName = "change_map";
  PlayerId author = kNobody;
  MapChange change;

  bool operator==(const ChangeMap&) const = default;
  static void list_fields(auto&& field) {
    field("author", &ChangeMap::author);
    field("change", &ChangeMap::change);
  }
};

// Starts a new round on another map.
struct LoadMap {
  static constexpr std::string_view kName = "load_map";
  std::string name;
  Map map;

  bool operator==(const LoadMap&) const = default;
  static void list_fields(auto&& field) {
    field("name", &LoadMap::name);
    field("map", &LoadMap::map);
  }
};

// Puts the player back at a saved moment, where practice is allowed. Since simulation 2.
struct RestoreSavepoint {
  static constexpr std::string_view kName = "restore_savepoint";
  PlayerId player = kNobody;
  Savepoint savepoint;

  bool operator==(const RestoreSavepoint&) const = default;
  static void list_fields(auto&& field) {
    field("player", &RestoreSavepoint::player);
    field("savepoint", &RestoreSavepoint::savepoint);
  }
};

// Files know an input by its index here, so new ones go at the end.
using Input = std::variant<Act, Join, Leave, Rename, Spawn, Withdraw, Teleport, SetGod, SetHealth,
                           ChangeMap, LoadMap, RestoreSavepoint>;

}  // namespace qek
