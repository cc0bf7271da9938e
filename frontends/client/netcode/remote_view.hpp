#pragma once

#include <bitset>
#include <vector>

#include "frontends/client/scene/scene.hpp"
#include "schemas/wire/extended.hpp"

namespace qek::client {

// Everyone else, and their rockets, shown a little in the past so that there is always a snapshot
// on each side to interpolate between.
class RemoteView {
 public:
  void add_snapshot(const wire::Snapshot& snapshot, double now_seconds);
  // Holds an event of the latest snapshot back until the view reaches its tick.
  void schedule(uint32_t tick, const Event& event, bool ends_flights = false);
  // Drops the rockets of anyone who has left.
  void keep_only(const wire::Roster& roster);

  // Moves the view on, and appends the events that it passes.
  void advance(double now_seconds, double seconds, std::vector<SceneEvent>& events);
  // Appends players and rockets, all but `self`.
  void fill_scene(Scene& scene, PlayerId self) const;

  double shown_tick() const { return shown_tick_; }
  // 0 for someone who is not alive.
  int latest_health(PlayerId id) const;
  // The latest sighting that the view has reached, or for a newcomer the first.
  Vec3 position_of(PlayerId id) const;

 private:
  struct Frame {
    uint32_t tick = 0;
    double lateness_ticks = 0;  // our clock at its arrival, less its tick
    std::vector<wire::PlayerSnapshot> players;
    std::bitset<256> arrivals;  // by id: spawned or teleported since the frame before

    const wire::PlayerSnapshot* find(PlayerId id) const;
  };
  struct Scheduled {
    uint32_t tick = 0;
    Event event;
    bool ends_flights = false;  // of its subject's rockets
  };
  struct Flight {
    PlayerId owner = kNobody;
    uint32_t fired_tick = 0;
    Rocket rocket;
  };

  void pass(const Scheduled& scheduled);

  std::vector<Frame> frames_;  // oldest first
  std::vector<Scheduled> scheduled_;
  std::vector<Flight> flights_;
  double shown_tick_ = 0;
};

}  // namespace qek::client
