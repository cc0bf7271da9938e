#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "sim/state.hpp"

// What a step reports. Sound, particles and packets are made from these.
namespace qek {

struct Fired {
  static constexpr std::string_view kName = "fired";
  PlayerId owner = kNobody;
  Rocket rocket;

  bool operator==(const Fired&) const = default;
  static void list_fields(auto&& field) {
    field("owner", &Fired::owner);
    field("rocket", &Fired::rocket);
  }
};

struct Exploded {
  static constexpr std::string_view kName = "exploded";
  PlayerId owner = kNobody;
  uint32_t rocket = 0;  // its Rocket::command
  Vec3 position{0};
  PlayerId struck = kNobody;  // the player hit directly

  bool operator==(const Exploded&) const = default;
  static void list_fields(auto&& field) {
    field("owner", &Exploded::owner);
    field("rocket", &Exploded::rocket);
    field("position", &Exploded::position);
    field("struck", &Exploded::struck);
  }
};

struct Pushed {
  static constexpr std::string_view kName = "pushed";
  PlayerId player = kNobody;
  PlayerId by = kNobody;

  bool operator==(const Pushed&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Pushed::player);
    field("by", &Pushed::by);
  }
};

struct Damaged {
  static constexpr std::string_view kName = "damaged";
  PlayerId victim = kNobody;
  PlayerId attacker = kNobody;
  int16_t amount = 0;
  Vec3 from{0};  // where the harm came from

  bool operator==(const Damaged&) const = default;
  static void list_fields(auto&& field) {
    field("victim", &Damaged::victim);
    field("attacker", &Damaged::attacker);
    field("amount", &Damaged::amount);
    field("from", &Damaged::from);
  }
};

struct Killed {
  static constexpr std::string_view kName = "killed";
  PlayerId killer = kNobody;  // the victim, if nobody else was to blame
  PlayerId victim = kNobody;

  bool operator==(const Killed&) const = default;
  static void list_fields(auto&& field) {
    field("killer", &Killed::killer);
    field("victim", &Killed::victim);
  }
};

struct Spawned {
  static constexpr std::string_view kName = "spawned";
  PlayerId player = kNobody;
  SpawnPoint at;

  bool operator==(const Spawned&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Spawned::player);
    field("at", &Spawned::at);
  }
};

// The player was moved at a stroke: by the Teleport input, or out of geometry. Zones and restarts
// give Teleported.
struct Displaced {
  static constexpr std::string_view kName = "displaced";
  PlayerId player = kNobody;

  bool operator==(const Displaced&) const = default;
  static void list_fields(auto&& field) { field("player", &Displaced::player); }
};

struct Jumped {
  static constexpr std::string_view kName = "jumped";
  PlayerId player = kNobody;

  bool operator==(const Jumped&) const = default;
  static void list_fields(auto&& field) { field("player", &Jumped::player); }
};

struct Landed {
  static constexpr std::string_view kName = "landed";
  PlayerId player = kNobody;
  float speed = 0;

  bool operator==(const Landed&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Landed::player);
    field("speed", &Landed::speed);
  }
};

struct RoundEnded {
  static constexpr std::string_view kName = "round_ended";
  PlayerId winner = kNobody;

  bool operator==(const RoundEnded&) const = default;
  static void list_fields(auto&& field) { field("winner", &RoundEnded::winner); }
};

struct RoundStarted {
  static constexpr std::string_view kName = "round_started";

  bool operator==(const RoundStarted&) const = default;
  static void list_fields(auto&& /*field*/) {}
};

enum class TeleportCause : uint8_t { teleport, reset, restart, practice };

// A zone, the restart button or a savepoint moved the player at a stroke.
struct Teleported {
  static constexpr std::string_view kName = "teleported";
  PlayerId player = kNobody;
  SpawnPoint to;
  bool turns = false;  // their view should take the yaw
  TeleportCause cause = TeleportCause::teleport;

  bool operator==(const Teleported&) const = default;
  static void list_fields(auto&& field) {
    field("player", &Teleported::player);
    field("to", &Teleported::to);
    field("turns", &Teleported::turns);
    field("cause", &Teleported::cause);
  }
};

// By a pad.
struct Launched {
  static constexpr std::string_view kName = "launched";
  PlayerId player = kNobody;

  bool operator==(const Launched&) const = default;
  static void list_fields(auto&& field) { field("player", &Launched::player); }
};

// An early finish lacks a checkpoint, and the run goes on.
enum class RunMark : uint8_t { start, checkpoint, finish, early_finish };

struct RunMarked {
  static constexpr std::string_view kName = "run_marked";
  PlayerId player = kNobody;
  RunMark mark = RunMark::start;
  uint16_t checkpoints = 0;  // passed so far
  uint32_t milliseconds = 0;
  bool is_clean = false;

  bool operator==(const RunMarked&) const = default;
  static void list_fields(auto&& field) {
    field("player", &RunMarked::player);
    field("mark", &RunMarked::mark);
    field("checkpoints", &RunMarked::checkpoints);
    field("milliseconds", &RunMarked::milliseconds);
    field("is_clean", &RunMarked::is_clean);
  }
};

// Packets know an event by its index here, so new ones go at the end.
using Event = std::variant<Fired, Exploded, Pushed, Damaged, Killed, Spawned, Displaced, Jumped,
                           Landed, RoundEnded, RoundStarted, Teleported, Launched, RunMarked>;
using Events = std::vector<Event>;

// The player that the event happened to, or whose rocket it is; nobody for a round's.
PlayerId subject_of(const Event& event);

// Where it happened, given where its subject is.
Vec3 place_of(const Event& event, Vec3 subject_position);

// Whether it follows from its subject's own commands alone, so that their client shows it at once.
bool is_predicted(std::string_view event_name);
bool is_predicted(const Event& event);

// Whether its subject was moved at a stroke, which must not be shown as motion.
bool is_jump_cut(const Event& event);

// Where its subject's view should point afterwards, if it pointed along `aim`.
Aim aim_after(const Event& event, Aim aim);

}  // namespace qek
