#pragma once

#include <functional>
#include <memory>
#include <span>

#include "replay/runs/recorded_run.hpp"
#include "server/bots/solver/move.hpp"
#include "sim/event.hpp"

namespace qek::solver {

// The moves that lead somewhere from a spawn, last first. Trails share what they have in common.
struct Trail {
  std::shared_ptr<Trail> before;
  Move move;
  int ticks = 0;  // of the move that were played

  Trail(std::shared_ptr<Trail> earlier, const Move& last, int played);
  Trail(const Trail&) = delete;
  Trail& operator=(const Trail&) = delete;
  ~Trail();
};

// A player that a search has reached, and can go on from.
struct Branch {
  Player player;
  Pose pose;
  std::shared_ptr<Trail> trail;  // none at a spawn
  int ticks = 0;                 // since the spawn
  // The best move that has been tried from here, and the search's score for it; less is better.
  std::optional<Move> best_move;
  float best_score = 0;
};

// A point of a move at which another could take over.
struct Stop {
  Player player;
  Pose pose;
  int ticks = 0;  // since the move began
};

// Plays moves in the simulation.
class Runner {
 public:
  explicit Runner(const Map& map);

  const Rules& rules() const { return state_.map.rules; }
  LifeSizeWorld world() { return {collider_}; }
  int64_t ticks_played() const { return ticks_played_; }

  // The beginning of a run at each spawn point, or at a few of the spots that a map with none gets.
  const std::vector<Branch>& spawns() const { return spawns_; }

  // Gives a few points of the flight, and lastly the move's end. They last until the next call.
  std::span<const Stop> play(const Branch& from, const Move& move);

  // The commands that led to `end`. Calls `watch(player)` at the spawn, and after each tick.
  replay::RecordedRun record(const Branch& end, const std::function<void(const Player&)>& watch);

 private:
  void add_spawn(SpawnPoint spawn);
  const Branch& spawn_of(const Branch& branch) const;
  bool play_tick(const Command& command);

  State state_;
  Collider collider_;
  Events events_;
  std::vector<Branch> spawns_;
  std::vector<Stop> stops_;  // kept, so that a move allocates nothing
  int64_t ticks_played_ = 0;
};

Branch branch_at(const Stop& stop, const Branch& from, const Move& move);

// In the order in which they were played.
std::vector<std::shared_ptr<Trail>> moves_to(const Branch& end);

}  // namespace qek::solver
