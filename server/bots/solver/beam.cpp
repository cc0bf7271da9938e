#include "server/bots/solver/beam.hpp"

#include <algorithm>

namespace qek::solver {
namespace {

constexpr int kSliceTicks = 6;
constexpr int kMostTicksBeforeStart = 60 * kTicksPerSecond;
constexpr int kTriesPerCandidate = 12;
// A flight that ends badly may yet be saved by another move, but it is this much less promising.
constexpr float kDoubtSeconds = 0.4F;

uint64_t kind_of(const Pose& pose) {
  constexpr float kSize = 40;
  constexpr float kSpeedStep = 150;
  const IVec3 speed(glm::floor(pose.velocity / kSpeedStep));
  uint64_t kind = 2 * place_key(pose, kSize) + (pose.reload_ticks > kSliceTicks ? 1 : 0);
  for (int axis = 0; axis < 3; ++axis) kind = kind << 4 | static_cast<uint64_t>(speed[axis] & 15);
  return kind;
}

}  // namespace

Beam::Beam(Runner& runner, Proposer& proposer, const Guide& guide, const Settings& settings)
    : runner_(runner), proposer_(proposer), guide_(guide), settings_(settings) {}

float Beam::score_of(const Pose& pose) const {
  if (pose.has_finished) return pose.seconds;
  return pose.seconds + settings_.guide_factor * guide_.seconds_left(pose);
}

// Those before the start have slices of their own, which come first.
int Beam::slice_of(const Pose& pose, int ticks) const {
  if (pose.stage == 0) return (ticks - kMostTicksBeforeStart) / kSliceTicks - 1;
  return static_cast<int>(pose.seconds * kTicksPerSecond) / kSliceTicks;
}

void Beam::add(const Branch& branch) {
  Candidate candidate{branch, score_of(branch.pose)};
  slices_[slice_of(branch.pose, branch.ticks)].kept.push_back(std::move(candidate));
  if (branch.pose.stage == 0) {
    last_unstarted_tick_ = std::max(last_unstarted_tick_, branch.ticks + kTicksPerSecond);
  }
}

void Beam::offer(const Stop& stop, float score, const Branch& from, const Move& move) {
  const int ticks = from.ticks + stop.ticks;
  const int index = slice_of(stop.pose, ticks);
  if (index < current_slice_ || stop.pose.seconds >= settings_.seconds_to_beat) return;
  if (stop.pose.stage == 0 && ticks > last_unstarted_tick_) return;
  Slice& slice = slices_[std::max(index, current_slice_ + 1)];
  std::vector<Candidate>& rivals = stop.pose.on_ground ? slice.on_ground : slice.in_air;
  const int width = 2 + settings_.tries / kTriesPerCandidate / (stop.pose.on_ground ? 1 : 2);
  const uint64_t kind = kind_of(stop.pose);
  auto rival = std::find_if(rivals.begin(), rivals.end(),
                            [&](const Candidate& other) { return other.kind == kind; });
  if (rival == rivals.end() && std::ssize(rivals) < width) {
    rivals.push_back({branch_at(stop, from, move), score, kind});
    return;
  }
  if (rival == rivals.end()) {
    rival = std::max_element(rivals.begin(), rivals.end(),
                             [](const auto& a, const auto& b) { return a.score < b.score; });
  }
  if (score < rival->score) *rival = {branch_at(stop, from, move), score, kind};
}

void Beam::begin_slice() {
  auto first = slices_.extract(slices_.begin());
  current_slice_ = first.key();
  Slice& slice = first.mapped();
  current_ = std::move(slice.kept);
  for (std::vector<Candidate>* rest : {&slice.on_ground, &slice.in_air}) {
    std::move(rest->begin(), rest->end(), std::back_inserter(current_));
  }
  tries_left_ = settings_.tries;
}

// The better of a few, by its promise at first and then by what its moves have achieved.
Beam::Candidate& Beam::pick() {
  const auto any = [&]() -> Candidate& {
    return current_[proposer_.random().below(static_cast<uint32_t>(current_.size()))];
  };
  Candidate* best = &any();
  for (uint32_t more = proposer_.random().below(4); more > 0; --more) {
    Candidate& other = any();
    if (other.score < best->score) best = &other;
  }
  return *best;
}

std::optional<Branch> Beam::try_move() {
  if (current_.empty()) begin_slice();
  Candidate& candidate = pick();
  Branch& from = candidate.branch;
  const Move move = proposer_.propose(from, guide_, 0.05F);
  const std::span<const Stop> stops = runner_.play(from, move);
  const Stop& end = stops.back();
  const float score = score_of(end.pose);
  if (!from.best_move || score < from.best_score) {
    from.best_move = move;
    from.best_score = score;
  }
  candidate.score = std::min(candidate.score, score);

  std::optional<Branch> finish;
  if (!end.pose.has_finished) {
    offer(end, score, from, move);
  } else if (end.pose.seconds < settings_.seconds_to_beat) {
    settings_.seconds_to_beat = end.pose.seconds;
    finish = branch_at(end, from, move);
  }
  for (const Stop& stop : stops.first(stops.size() - 1)) {
    offer(stop, std::min(score, score_of(stop.pose) + kDoubtSeconds), from, move);
  }
  if (--tries_left_ == 0) current_.clear();
  return finish;
}

}  // namespace qek::solver
