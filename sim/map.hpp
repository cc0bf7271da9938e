#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/rules.hpp"
#include "sim/world/edit.hpp"
#include "sim/zones/zone.hpp"

namespace qek {

inline constexpr uint32_t kCmapHeaderBytes = 32;
inline constexpr uint32_t kMaxCmapBytes = 32 << 20;
inline constexpr size_t kMaxSpawnPoints = 256;
inline constexpr int kMaxMapBots = 8;
inline constexpr std::array<std::string_view, 3> kBotSkillNames{"easy", "normal", "hard"};

struct SpawnPoint {
  Vec3 position{0};
  uint16_t yaw = 0;

  bool operator==(const SpawnPoint&) const = default;
  static void list_fields(auto&& field) {
    field("position", &SpawnPoint::position);
    field("yaw", &SpawnPoint::yaw);
  }
};

// A world and its settings. Pass it whole: only a codec may take it apart.
struct Map {
  Node world;
  std::vector<SpawnPoint> spawns;
  Rules rules;
  uint8_t bots = 2;       // how many the host should add
  uint8_t bot_skill = 1;  // an index into kBotSkillNames
  std::string title;      // for people; it may be empty
  Zones zones;

  bool operator==(const Map&) const = default;
  static void list_fields(auto&& field) {
    field("world", &Map::world);
    field("spawns", &Map::spawns);
    field("rules", &Map::rules);
    field("bots", &Map::bots);
    field("bot_skill", &Map::bot_skill, 2);
    field("title", &Map::title, 2);
    field("zones", &Map::zones, 2);
  }
};

struct SetRule {
  static constexpr std::string_view kName = "rule";
  uint8_t rule = 0;  // an index into kRules
  float value = 0;

  bool operator==(const SetRule&) const = default;
  static void list_fields(auto&& field) {
    field("rule", &SetRule::rule);
    field("value", &SetRule::value);
  }
};

struct SetSpawns {
  static constexpr std::string_view kName = "spawns";
  std::vector<SpawnPoint> spawns;

  bool operator==(const SetSpawns&) const = default;
  static void list_fields(auto&& field) { field("spawns", &SetSpawns::spawns); }
};

struct SetBots {
  static constexpr std::string_view kName = "bots";
  uint8_t count = 0;
  uint8_t skill = 0;

  bool operator==(const SetBots&) const = default;
  static void list_fields(auto&& field) {
    field("count", &SetBots::count);
    field("skill", &SetBots::skill);
  }
};

struct SetTitle {
  static constexpr std::string_view kName = "title";
  std::string title;

  bool operator==(const SetTitle&) const = default;
  static void list_fields(auto&& field) { field("title", &SetTitle::title); }
};

// Puts `added` in the place of so many zones, from the one at `index` on.
struct SpliceZones {
  static constexpr std::string_view kName = "zones";
  uint16_t index = 0;
  uint16_t removed = 0;
  std::vector<Zone> added;

  bool operator==(const SpliceZones&) const = default;
  static void list_fields(auto&& field) {
    field("index", &SpliceZones::index);
    field("removed", &SpliceZones::removed);
    field("added", &SpliceZones::added);
  }
};

// One atomic change to a map: what the edit log stores, the wire carries and `step` applies.
using MapChange =
    std::variant<RegionEdit, Patch, SetRule, SetSpawns, SetBots, SetTitle, SpliceZones>;

// The simulation version that introduced such a change.
int first_version_with(const MapChange& change);

// Without the rules and zones that came after that version, which its hashes and keyframes lack.
Map as_in_version(Map map, int sim_version);

enum class Refusal : uint8_t { malformed, too_much_work, map_too_large };

// For the person whose change it was.
std::string_view describe(Refusal refusal);

// Applies the whole change, or leaves the map alone and says why. Any change is safe to pass.
std::optional<Refusal> apply_change(Map& map, const MapChange& change, WorkBudget& work);

// The same, with a fresh budget of kMaxLiveEditNodes.
std::optional<Refusal> apply_change(Map& map, const MapChange& change);

// Whether every number is finite and in range. A map from outside must pass before `step` sees it.
bool is_well_formed(const Map& map);

// Whether the point is finite and inside the world.
bool is_in_world(Vec3 point);

}  // namespace qek
