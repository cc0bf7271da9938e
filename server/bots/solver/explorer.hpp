#pragma once

#include <array>
#include <deque>
#include <limits>
#include <set>
#include <unordered_map>

#include "server/bots/solver/proposer.hpp"

namespace qek::solver {

// Looks for any way to the finish. It keeps a few branches in each region that it has reached, and
// tries moves from the regions that seem nearest the finish or have been tried least.
class Explorer {
 public:
  Explorer(Runner& runner, Proposer& proposer, const Guide& guide);

  void add(const Branch& branch);
  // Tries one move, and gives its end if that is the finish.
  std::optional<Branch> try_move();

  // The first branch to have reached the furthest stage.
  const Branch& furthest() const { return *furthest_; }
  bool is_full() const;
  // Since it last came notably nearer the finish.
  int64_t ticks_stuck() const { return runner_.ticks_played() - progressed_at_; }

 private:
  // A region keeps the branch that is best in each of these ways.
  enum Merit : uint8_t { earliest, nearest, liveliest, latest_found, merit_count };
  // A region's turn comes sooner the nearer it seems, and so many seconds later for each try.
  static constexpr std::array kSecondsPerTry{0.01F, 0.1F, 2.0F};

  struct Region {
    std::array<std::shared_ptr<Branch>, merit_count> branches;
    std::array<float, merit_count> scores{};
    std::array<float, kSecondsPerTry.size()> delays{};  // in each queue
    float seconds_left = 0;                             // as queued
  };
  using Queue = std::set<std::pair<float, size_t>>;

  void offer(const Pose& pose, int ticks, float seconds_left, auto&& make_branch);
  void requeue(size_t index, float seconds_left, float delay_share);

  Runner& runner_;
  Proposer& proposer_;
  const Guide& guide_;
  std::deque<Region> regions_;
  std::unordered_map<uint64_t, size_t> indices_;
  std::array<Queue, kSecondsPerTry.size()> queues_;
  std::shared_ptr<Branch> furthest_;
  size_t tries_ = 0;
  float least_seconds_left_ = std::numeric_limits<float>::max();
  int64_t progressed_at_ = 0;
};

}  // namespace qek::solver
