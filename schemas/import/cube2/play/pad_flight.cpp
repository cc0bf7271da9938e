#include "schemas/import/cube2/play/pad_flight.hpp"

#include <algorithm>

#include "sim/movement.hpp"

namespace qek::importer {
namespace {

// Cube's physics, in its units. At scale 0.25 those are the world's too.
constexpr float kFlightStepSeconds = 0.02F;
constexpr float kAirControl = 1.0F / 30;  // of the way to the keys' velocity, in each step
constexpr float kKeySpeed = 100;
constexpr float kCubeGravity = 200;
constexpr int kPadRestSteps = 15;

constexpr int kLongestFlightSteps = 500;
constexpr float kLeastGain = 16;  // a landing that is no higher or further takes no pad
constexpr size_t kMostSteeredPads = 64;

// The keys that a player holds, from one step of the flight on.
struct Steering {
  Vec3 keys{0};
  int first_step = 0;
};

struct Flight {
  Vec3 end{0};
  Vec3 apex{0};
  int apex_step = 0;
  bool has_landed = false;
  bool is_carried_on = false;  // by a teleport or another pad
};

struct FlightRange {
  const Ogz& ogz;
  const Frame& frame;
  Collider& collider;
  const Ground& ground;
  std::vector<const Entity*> carriers;  // the teleports and pads

  const Entity* carrier_at(Vec3 feet, const Entity& pad, int step) const {
    for (const Entity* other : carriers) {
      const bool is_pad = other->kind == EntityKind::pad;
      if (is_pad &&
          (step < kPadRestSteps || glm::distance(other->position, pad.position) < 2 * kPadReach)) {
        continue;
      }
      const float reach = is_pad ? kPadReach : kTeleportReach;
      if (length_squared(frame.to_world(other->position) - feet) < reach * reach) return other;
    }
    return nullptr;
  }

  Flight fly(const Entity& pad, Vec3 start, Steering steering) const {
    Flight flight{start, start};
    Vec3 velocity = pad.push;
    float falling = 0;  // Cube's drag does not touch this
    for (int step = 0; step < kLongestFlightSteps; ++step) {
      const Vec3 wish = step >= steering.first_step ? steering.keys * kKeySpeed : Vec3(0);
      const Vec3 before = velocity - kUp * falling;
      velocity += (wish - velocity) * kAirControl;
      falling += kCubeGravity * kFlightStepSeconds;
      const Vec3 move = (before + velocity - kUp * falling) * (kFlightStepSeconds / 2);
      const Sweep sweep = sweep_player(collider, flight.end, move);
      flight.end = sweep.end;
      if (sweep.hit && sweep.normal.y >= kMinGroundNormalY && move.y < 0) {
        flight.has_landed =
            sweep.end.y > kFloorHeight && !is_deadly_at(ogz, frame.to_source(sweep.end));
        break;
      }
      if (sweep.hit) {
        const auto along_wall = [&](Vec3 v) {
          return v - sweep.normal * std::min(glm::dot(v, sweep.normal), 0.0F);
        };
        flight.end = sweep_player(collider, sweep.end, along_wall(move * (1 - sweep.fraction))).end;
        velocity = along_wall(velocity);
      }
      if (flight.end.y > flight.apex.y) flight = {flight.end, flight.end, step};
      // An upright pad is not meant to drop a player back into whatever brought them there.
      const bool is_on_course = move.y > 0 || horizontal(pad.push) != Vec3(0);
      if (const Entity* carrier = is_on_course ? carrier_at(flight.end, pad, step) : nullptr) {
        return {.end = frame.to_world(carrier->position), .is_carried_on = true};
      }
      if (is_deadly_at(ogz, frame.to_source(flight.end))) break;
    }
    return flight;
  }

  // A pad that throws straight up leaves the way to the player. Any other shows it.
  std::vector<Vec3> steered_landings(const Entity& pad, Vec3 start, const Flight& unsteered) const {
    const Vec3 ahead = direction_or(horizontal(pad.push), Vec3(0));
    std::vector<Vec3> landings;
    for (int turn = 0; turn < kFullTurn; turn += kFullTurn / 16) {
      const Vec3 keys = forward_dir(static_cast<uint16_t>(turn));
      if (ahead != Vec3(0) && glm::dot(keys, ahead) < 0.9F) continue;
      for (int quarter = 0; quarter <= 4; ++quarter) {
        const Flight flight = fly(pad, start, {keys, unsteered.apex_step * quarter / 4});
        if (flight.has_landed) landings.push_back(flight.end);
      }
    }
    return landings;
  }

  // Ground that is played on comes before a roof, a high ledge before a low one, and of those that
  // are about level, the one that takes the least steering.
  void rank(std::vector<Vec3>& landings, Vec3 start, Vec3 unsteered) const {
    const auto merit = [&](Vec3 landing) {
      constexpr float kPlayedOn = 48;
      constexpr float kDistanceCost = 0.2F;
      const bool is_gain = landing.y - start.y >= kLeastGain;
      return landing.y + (is_gain && ground.has(landing) ? kPlayedOn : 0) -
             kDistanceCost * glm::length(horizontal(landing - unsteered));
    };
    std::stable_sort(landings.begin(), landings.end(),
                     [&](Vec3 a, Vec3 b) { return merit(a) > merit(b); });
  }

  PadFlights flights_of(const Entity& pad, bool may_steer) const {
    PadFlights flights{pad.position};
    std::optional<Vec3> start = room_near(collider, frame.to_world(pad.position));
    if (!start) return flights;
    if (const Sweep drop = sweep_player(collider, *start, -kUp * kPadReach); drop.hit) {
      start = drop.end;
    }
    const Flight unsteered = fly(pad, *start, {});
    if (unsteered.is_carried_on) {
      flights.point_in_air = frame.to_source(unsteered.end);
      return flights;
    }
    const bool is_sideways = horizontal(pad.push) != Vec3(0);
    const bool leads_away =
        is_sideways && unsteered.has_landed && glm::distance(unsteered.end, *start) > kLeastGain;
    std::vector<Vec3> landings;
    if (may_steer) landings = steered_landings(pad, *start, unsteered);
    // Steering counts where it reaches a ledge, or gets over a gap.
    if (leads_away || !is_sideways) {
      const float to_beat = (leads_away ? unsteered.end.y : start->y) + kLeastGain;
      std::erase_if(landings, [&](Vec3 landing) {
        return landing.y < to_beat || (leads_away && !ground.has(landing));
      });
    }
    rank(landings, *start, unsteered.end);
    if (leads_away) {
      const bool is_a_gain = unsteered.end.y - start->y >= kLeastGain;
      landings.insert(is_a_gain ? landings.begin() : landings.end(), unsteered.end);
    }
    for (const Vec3 landing : landings) flights.landings.push_back(frame.to_source(landing));
    flights.is_straight_up = landings.empty() && !is_sideways && pad.push.y > 0;
    if (flights.is_straight_up) flights.point_in_air = frame.to_source(unsteered.apex);
    return flights;
  }
};

}  // namespace

std::vector<PadFlights> fly_from_pads(const Ogz& ogz, const Frame& frame, Collider& collider,
                                      const Ground& ground) {
  QEK_ASSERT(frame.magnification() == 1);
  FlightRange range{ogz, frame, collider, ground};
  for (const Entity& entity : ogz.entities) {
    const bool carries = entity.kind == EntityKind::pad || entity.kind == EntityKind::teleport;
    if (carries && frame.keeps(entity.position) && range.carriers.size() < 2 * kMostCarriers) {
      range.carriers.push_back(&entity);
    }
  }
  std::vector<PadFlights> pads;
  for (const Entity* carrier : range.carriers) {
    if (carrier->kind != EntityKind::pad) continue;
    pads.push_back(range.flights_of(*carrier, pads.size() < kMostSteeredPads));
  }
  return pads;
}

bool is_deadly_at(const Ogz& ogz, Vec3 feet) {
  constexpr std::array kAnklesAndWaist{0.5F, 7.0F};
  return std::any_of(kAnklesAndWaist.begin(), kAnklesAndWaist.end(), [&](float height) {
    const std::optional<OgzPlace> leaf = ogz.leaf_at(feet + kUp * height);
    return leaf && ogz[*leaf].is_deadly;
  });
}

}  // namespace qek::importer
