#pragma once

#include <string>
#include <vector>

#include "sim/map.hpp"
#include "sim/movement.hpp"
#include "sim/random.hpp"
#include "sim/zones/run.hpp"

namespace qek {

using PlayerId = uint8_t;
inline constexpr PlayerId kNobody = 0;

inline constexpr int kFullHealth = 100;
inline constexpr int kMaxHealth = 500;
inline constexpr float kEyeHeight = 48;
inline constexpr float kCrouchedEyeHeight = 24;
static_assert(kFullHealth <= kMaxHealth && kMaxHealth <= INT16_MAX);

// A rocket is known by its owner and `command`, and flies on its owner's clock.
struct Rocket {
  uint32_t command = 0;  // the owner's Player::commands when it was fired
  Vec3 origin{0};
  Vec3 direction{0};
  float speed = 0;
  uint16_t age_ticks = 0;

  // Measured from the origin, so that rounding never bends the flight off the view ray.
  Vec3 position_at(float ticks) const {
    return origin + direction * (speed * kTickSeconds * ticks);
  }
  Vec3 position() const { return position_at(age_ticks); }

  bool operator==(const Rocket&) const = default;
  static void list_fields(auto&& field) {
    field("command", &Rocket::command);
    field("origin", &Rocket::origin);
    field("direction", &Rocket::direction);
    field("speed", &Rocket::speed);
    field("age_ticks", &Rocket::age_ticks);
  }
};

// A waiting player has joined but is not in the arena: nobody sees or shoots them.
enum class Life : uint8_t { waiting, alive, dead };

struct Player {
  PlayerId id = kNobody;
  std::string name;
  bool is_bot = false;
  Life life = Life::waiting;
  Body body;
  Aim aim;
  uint16_t buttons = 0;  // of the last command
  bool god = false;
  int16_t health = kFullHealth;
  uint16_t frags = 0;
  uint16_t deaths = 0;
  uint32_t commands = 0;  // how many have run: this player's own clock
  uint16_t reload_ticks = 0;
  uint16_t protection_ticks = 0;
  uint16_t respawn_ticks = 0;
  std::vector<Rocket> rockets;
  bool is_buried = false;         // inside solid, until a search finds room
  uint8_t search_ticks = 0;       // until the next search for room, after one that found none
  bool has_just_arrived = false;  // so the zones that they stand in have yet to act
  Run run;

  bool is_alive() const { return life == Life::alive; }
  bool is_editing() const { return (buttons & button::kEditing) != 0; }
  bool is_crouched() const { return (buttons & button::kCrouch) != 0 && !is_editing(); }
  // Rockets pass through everyone else.
  bool is_in_play() const { return is_alive() && !is_editing(); }
  bool is_immune() const { return !is_in_play() || god || protection_ticks > 0; }
  // For the next command, which itself takes the last tick off.
  bool is_loaded() const { return reload_ticks <= 1; }
  float eye_height() const { return is_crouched() ? kCrouchedEyeHeight : kEyeHeight; }
  // The height is in player units, and `scale` is the map's.
  Vec3 eye(float scale = 1) const { return body.position + Vec3(0, eye_height() * scale, 0); }
  Moment now() const { return {commands, Moment::kPartsPerTick}; }

  bool operator==(const Player&) const = default;
  static void list_fields(auto&& field) {
    field("id", &Player::id);
    field("name", &Player::name);
    field("is_bot", &Player::is_bot);
    field("life", &Player::life);
    field("body", &Player::body);
    field("aim", &Player::aim);
    field("buttons", &Player::buttons);
    field("god", &Player::god);
    field("health", &Player::health);
    field("frags", &Player::frags);
    field("deaths", &Player::deaths);
    field("commands", &Player::commands);
    field("reload_ticks", &Player::reload_ticks);
    field("protection_ticks", &Player::protection_ticks);
    field("respawn_ticks", &Player::respawn_ticks);
    field("rockets", &Player::rockets);
    field("is_buried", &Player::is_buried, 2);
    field("search_ticks", &Player::search_ticks, 2);
    field("has_just_arrived", &Player::has_just_arrived, 2);
    field("run", &Player::run, 2);
  }
};

struct Round {
  uint32_t ticks = 0;               // played so far
  uint16_t intermission_ticks = 0;  // until the next round; nobody is hurt meanwhile
  PlayerId winner = kNobody;        // of the round just ended; nobody for a draw

  bool is_over() const { return intermission_ticks > 0; }

  bool operator==(const Round&) const = default;
  static void list_fields(auto&& field) {
    field("ticks", &Round::ticks);
    field("intermission_ticks", &Round::intermission_ticks);
    field("winner", &Round::winner);
  }
};

struct State {
  uint16_t sim_version = kSimVersion;
  uint32_t tick = 0;  // how many steps have run
  Random random;
  std::string map_name;
  Map map;
  Round round;
  std::vector<Player> players;  // in order of id

  const Player* find_player(PlayerId id) const;
  Player* find_player(PlayerId id);

  bool operator==(const State&) const = default;
  static void list_fields(auto&& field) {
    field("sim_version", &State::sim_version);
    field("tick", &State::tick);
    field("random", &State::random);
    field("map_name", &State::map_name);
    field("map", &State::map);
    field("round", &State::round);
    field("players", &State::players);
  }
};

// Whether every number is finite and in range. What comes from a file or the wire must pass before
// the simulation runs on it.
bool is_well_formed(const Rocket& rocket);
bool is_well_formed(const Player& player, const Hull& hull = Hull());
bool is_well_formed(const State& state);

}  // namespace qek
