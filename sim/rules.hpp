#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/fields.hpp"

namespace qek {

// What a map may tune. kRules gives each one its name, default and range. Lengths and speeds are in
// player units: times `scale`, they are in the world's.
struct Rules {
  float move_speed, ground_accel, air_accel, friction, stop_speed, gravity, jump_speed;
  float air_wish_speed, max_speed;
  float rocket_speed, rocket_radius, rocket_force, self_knockback, splash_damage, direct_bonus;
  float fire_interval, respawn_delay, spawn_protection;
  float frag_limit, time_limit;
  float pvp, scale;
  float gold_time, silver_time, bronze_time;

  Rules();  // the defaults
  bool operator==(const Rules&) const = default;
  static void list_fields(auto&& field);
};

struct RuleInfo {
  const char* name;
  float Rules::*member;
  float standard, min, max;
  const char* help;
  int since = kFirstSimVersion;
  std::span<const float> choices;  // if there are any, they are the only values

  bool allows(float value) const {
    if (choices.empty()) return value >= min && value <= max;
    return std::find(choices.begin(), choices.end(), value) != choices.end();
  }
};

inline constexpr std::array kOffAndOn{0.0F, 1.0F};
inline constexpr std::array kScales{1.0F, 0.5F, 0.25F};  // powers of two scale floats exactly

// Files and packets know a rule by its index here, so new ones go at the end. Recordings hold
// any value that a range allows, so a range never shrinks.
inline constexpr auto kRules = std::to_array<RuleInfo>({
    {"move_speed", &Rules::move_speed, 280, 1, 2000, "running speed"},
    {"ground_accel", &Rules::ground_accel, 14, 0, 100, "acceleration on the ground"},
    {"air_accel", &Rules::air_accel, 12, 0, 100, "acceleration in the air"},
    {"friction", &Rules::friction, 12, 0, 60, "friction on the ground"},
    {"stop_speed", &Rules::stop_speed, 100, 0, 2000, "the least speed that friction acts on"},
    {"gravity", &Rules::gravity, 600, 0, 10000, "downward acceleration"},
    {"jump_speed", &Rules::jump_speed, 220, 0, 2000, "upward speed of a jump"},
    {"air_wish_speed", &Rules::air_wish_speed, 280, 0, 2000, "speed that air steering can reach"},
    {"max_speed", &Rules::max_speed, 4000, 1, 20000, "top speed on each axis"},
    {"rocket_speed", &Rules::rocket_speed, 1400, 10, 20000, "speed of a rocket"},
    {"rocket_radius", &Rules::rocket_radius, 120, 1, 1024, "reach of a blast"},
    {"rocket_force", &Rules::rocket_force, 900, 0, 10000, "push at the centre of a blast"},
    {"self_knockback", &Rules::self_knockback, 1.6F, 0, 10, "multiplies the push on the owner"},
    {"splash_damage", &Rules::splash_damage, 100, 0, 1000, "damage at the centre of a blast"},
    {"direct_bonus", &Rules::direct_bonus, 0, 0, 1000, "extra damage for a direct hit"},
    {"fire_interval", &Rules::fire_interval, 0.5F, 0.1F, 60, "seconds between shots"},
    {"respawn_delay", &Rules::respawn_delay, 3, 0, 60, "seconds spent dead"},
    {"spawn_protection", &Rules::spawn_protection, 0, 0, 60, "seconds of safety, ended by firing"},
    {"frag_limit", &Rules::frag_limit, 0, 0, 1000, "frags that end a round; 0 for no limit"},
    {"time_limit", &Rules::time_limit, 0, 0, 86400, "seconds in a round; 0 for no limit"},
    {"pvp", &Rules::pvp, 1, 0, 1, "0 makes rockets ignore all but their owner", 2, kOffAndOn},
    {"scale", &Rules::scale, 1, 0.25F, 1, "the size of a player: 1, 0.5 or 0.25", 2, kScales},
    {"gold_time", &Rules::gold_time, 0, 0, 3600, "seconds for a gold medal; 0 for none", 2},
    {"silver_time", &Rules::silver_time, 0, 0, 3600, "seconds for a silver medal; 0 for none", 2},
    {"bronze_time", &Rules::bronze_time, 0, 0, 3600, "seconds for a bronze medal; 0 for none", 2},
});

static_assert(sizeof(Rules) == kRules.size() * sizeof(float), "every rule is listed");
static_assert(kRules.size() <= UINT8_MAX, "SetRule::rule holds an index");

void Rules::list_fields(auto&& field) {
  for (const RuleInfo& rule : kRules) field(rule.name, rule.member, rule.since);
}

// The index in kRules of the rule with this lower-case name.
std::optional<uint8_t> find_rule(std::string_view name);

// Whether the rule counts whole things. Stored maps may hold a fraction there all the same.
inline bool is_a_count(const RuleInfo& rule) {
  return rule.member == &Rules::frag_limit || rule.member == &Rules::direct_bonus;
}

bool is_well_formed(const Rules& rules);

// `rules` with the movement and the rocket jumps of the large shipped maps.
Rules with_arena_movement(Rules rules);

// A duration rule, rounded to the nearest tick.
int to_ticks(float seconds);

}  // namespace qek
