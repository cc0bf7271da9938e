#include "server/bots/solver/explorer.hpp"

namespace qek::solver {
namespace {

constexpr float kGroundRegionSize = 48;
constexpr float kAirRegionSize = 80;
constexpr size_t kMostRegions = 40'000;  // bounds the memory
constexpr float kAirDelayFactor = 4;     // there is far more air than ground, and less to do in it
constexpr int kSpareTicks = 3 * kTicksPerSecond;  // that a branch may be later than the earliest
// This leaves a run room for its last move, and for a longer run-up to the start.
constexpr int kMostTicks = static_cast<int>(replay::kMaxRunCommands) - 60 * kTicksPerSecond;

// How high the player could rise, with their speed and their next rocket.
float liveliness(const Pose& pose, const Rules& rules) {
  constexpr float kHeightPerReloadTick = 2;
  return pose.position.y + length_squared(pose.velocity) / (2 * std::max(rules.gravity, 1.0F)) -
         kHeightPerReloadTick * static_cast<float>(pose.reload_ticks);
}

}  // namespace

Explorer::Explorer(Runner& runner, Proposer& proposer, const Guide& guide)
    : runner_(runner), proposer_(proposer), guide_(guide) {}

bool Explorer::is_full() const { return regions_.size() >= kMostRegions; }

void Explorer::requeue(size_t index, float seconds_left, float delay_share) {
  Region& region = regions_[index];
  for (size_t queue = 0; queue < queues_.size(); ++queue) {
    queues_[queue].erase({region.seconds_left + region.delays[queue], index});
    region.delays[queue] *= delay_share;
    queues_[queue].emplace(seconds_left + region.delays[queue], index);
  }
  region.seconds_left = seconds_left;
}

void Explorer::offer(const Pose& pose, int ticks, float seconds_left, auto&& make_branch) {
  constexpr float kNotableSeconds = 0.1F;
  constexpr float kProgressSeconds = 0.5F;
  if (ticks > kMostTicks) return;
  const uint64_t key = place_key(pose, pose.on_ground ? kGroundRegionSize : kAirRegionSize);
  const auto [found, is_new] = indices_.try_emplace(key, regions_.size());
  if (is_new) regions_.emplace_back();
  Region& region = regions_[found->second];
  if (!is_new && ticks > region.branches[earliest]->ticks + kSpareTicks) return;

  const std::array<float, merit_count> scores{static_cast<float>(ticks), seconds_left,
                                              -liveliness(pose, runner_.rules()),
                                              proposer_.random().below(8) == 0 ? -1.0F : 1.0F};
  std::shared_ptr<Branch> branch;
  for (size_t merit = 0; merit < merit_count; ++merit) {
    if (!is_new && scores[merit] >= region.scores[merit]) continue;
    if (!branch) branch = std::make_shared<Branch>(make_branch());
    region.branches[merit] = branch;
    region.scores[merit] = merit == latest_found ? 0 : scores[merit];
  }
  // A clearly better branch deserves another look.
  if (is_new || seconds_left < region.seconds_left - kNotableSeconds) {
    requeue(found->second, seconds_left, 0.5F);
  }
  const bool is_furthest = !furthest_ || pose.stage > furthest_->pose.stage;
  if (is_furthest) furthest_ = branch;
  if (is_furthest || (pose.stage == furthest_->pose.stage &&
                      seconds_left < least_seconds_left_ - kProgressSeconds)) {
    least_seconds_left_ = seconds_left;
    progressed_at_ = runner_.ticks_played();
  }
}

void Explorer::add(const Branch& branch) {
  offer(branch.pose, branch.ticks, guide_.seconds_left(branch.pose), [&] { return branch; });
}

std::optional<Branch> Explorer::try_move() {
  const size_t turn = tries_++ % queues_.size();
  auto entry = queues_[turn].extract(queues_[turn].begin());
  Region& region = regions_[entry.value().second];
  const std::shared_ptr<Branch> from = region.branches[proposer_.random().below(merit_count)];
  region.delays[turn] += kSecondsPerTry[turn] * (from->pose.on_ground ? 1 : kAirDelayFactor);
  entry.value().first = region.seconds_left + region.delays[turn];
  queues_[turn].insert(std::move(entry));

  const Move move = proposer_.propose(*from, guide_, turn + 1 == queues_.size() ? 0.6F : 0.2F);
  for (const Stop& stop : runner_.play(*from, move)) {
    if (stop.pose.has_finished) return branch_at(stop, *from, move);
    const float seconds_left = guide_.seconds_left(stop.pose);
    if (!from->best_move || seconds_left < from->best_score) {
      from->best_move = move;
      from->best_score = seconds_left;
    }
    offer(stop.pose, from->ticks + stop.ticks, seconds_left,
          [&] { return branch_at(stop, *from, move); });
  }
  return std::nullopt;
}

}  // namespace qek::solver
