#include "server/bots/solver/guides/run_guide.hpp"

#include <algorithm>
#include <limits>

namespace qek::solver {
namespace {

constexpr size_t kMatchStride = 3;  // in ticks
// A pose is matched with those of the run from a little before its time to well after.
constexpr float kMostLagSeconds = 1;
constexpr float kMostLeadSeconds = 8;

}  // namespace

RunGuide::RunGuide(Runner& runner, const Abilities& abilities, const Branch& finish)
    : abilities_(abilities) {
  const std::vector<std::shared_ptr<Trail>> moves = moves_to(finish);
  size_t next_begins = 0;
  runner.record(finish, [&](const Player& player) {
    const size_t tick = poses_.size();
    poses_.push_back(pose_of(player, runner.rules().scale));
    if (tick != next_begins || branches_.size() == moves.size()) return;
    const Trail& next = *moves[branches_.size()];
    branches_.push_back({player, poses_.back(), next.before, static_cast<int>(tick)});
    next_begins += next.ticks;
  });
  for (size_t index = 0; index < moves.size(); ++index) {
    branches_[index].best_move = moves[index]->move;
    branches_[index].best_score = poses_.back().seconds;
  }
}

// The run's time from there, and the time to make up the difference.
RunGuide::Match RunGuide::best_match(const Pose& pose) const {
  constexpr float kSpeedSeconds = 0.5F;
  constexpr float kReloadSeconds = 0.5F * kTickSeconds;
  constexpr float kSlowness = 1.6F;  // leaving the run is not taken to be a short cut
  const auto is_behind = [&](const Pose& other) {
    return other.stage < pose.stage ||
           (other.stage == pose.stage && other.seconds < pose.seconds - kMostLagSeconds);
  };
  auto tick = static_cast<size_t>(std::find_if_not(poses_.begin(), poses_.end(), is_behind) -
                                  poses_.begin());
  tick = std::min(tick, poses_.size() - 1);
  Match best{tick, std::numeric_limits<float>::max()};
  const size_t first = tick;
  for (; tick < poses_.size(); tick += kMatchStride) {
    const Pose& other = poses_[tick];
    if (tick > first &&
        (other.stage != pose.stage || other.seconds > poses_[first].seconds + kMostLeadSeconds)) {
      break;
    }
    const float left = static_cast<float>(poses_.size() - 1 - tick) * kTickSeconds;
    const float speed = std::max(abilities_.pace, other.speed());
    const Vec3 offset = other.position - pose.position;
    const Vec3 slip = horizontal(other.velocity - pose.velocity);
    const float gap = kSlowness * glm::length(offset) + kSpeedSeconds * glm::length(slip);
    const float seconds =
        left + gap / speed +
        kReloadSeconds * static_cast<float>(std::max(pose.reload_ticks - other.reload_ticks, 0));
    if (seconds < best.seconds) best = {tick, seconds};
  }
  return best;
}

float RunGuide::seconds_left(const Pose& pose) const { return best_match(pose).seconds; }

Vec3 RunGuide::point_ahead(const Pose& pose, float distance) const {
  size_t tick = best_match(pose).tick;
  for (; tick + 1 < poses_.size() && distance > 0; ++tick) {
    distance -= glm::distance(poses_[tick].position, poses_[tick + 1].position);
  }
  return poses_[tick].position;
}

std::optional<Move> RunGuide::example(const Pose& pose) const {
  const auto tick = static_cast<int>(best_match(pose).tick);
  const Branch* nearest = nullptr;
  for (const Branch& branch : branches_) {
    if (branch.pose.on_ground != pose.on_ground) continue;
    if (nearest == nullptr || std::abs(branch.ticks - tick) < std::abs(nearest->ticks - tick)) {
      nearest = &branch;
    }
  }
  return nearest != nullptr ? nearest->best_move : std::nullopt;
}

}  // namespace qek::solver
