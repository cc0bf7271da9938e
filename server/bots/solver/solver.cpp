#include "server/bots/solver/solver.hpp"

#include <algorithm>

#include "replay/runs/lone_run.hpp"
#include "server/bots/solver/beam.hpp"
#include "server/bots/solver/explorer.hpp"
#include "server/bots/solver/guides/map_guide.hpp"
#include "server/bots/solver/guides/run_guide.hpp"

namespace qek::solver {
namespace {

// A careful guide takes the long way round, and a bold one trusts in chains of rockets.
constexpr std::array kCautions{20.0F, 2.0F};
constexpr int64_t kFirstPatienceTicks = 1'000'000;  // of an explorer that is stuck
constexpr int kFewestBeamTries = 24;
constexpr int kBeamDoublings = 4;

}  // namespace

class Solver::Search {
 public:
  Search(Map course, uint64_t seed)
      : map(std::move(course)),
        abilities_(map.rules),
        airspace_(map),
        runner_(map),
        proposer_(runner_, abilities_, seed) {
    guides_.reserve(kCautions.size());
    for (const float caution : kCautions) {
      guides_.emplace_back(map, airspace_, Prices{abilities_, caution});
    }
  }

  int64_t ticks_worked() const { return runner_.ticks_played() + other_work_; }

  void work_until(int64_t ticks) {
    while (ticks_worked() < ticks) {
      if (beam_) {
        improve();
      } else if (explorer_) {
        explore();
      } else if (MapGuide& guide = next_map_guide(); prepare(guide, ticks)) {
        finish ? begin_beam(guide) : begin_exploring(guide);
        ++attempts_;
      }
    }
  }

  void take_finish(const Branch& end) {
    constexpr float kNotableShare = 0.99F;
    if (finish && finish->pose.seconds <= end.pose.seconds) return;
    if (!finish || end.pose.seconds < kNotableShare * notable_seconds_) {
      notable_seconds_ = end.pose.seconds;
      progressed_at = ticks_worked();
    }
    if (!finish) attempts_ = 0;
    explorer_.reset();
    finish = end;
    furthest_stage = end.pose.stage;
    const Run& run = end.player.run;
    best = {runner_.record(end, [](const Player&) {}), {run.milliseconds, run.splits}};
  }

  void take_first(const Branch& branch) {
    if (branch.pose.stage <= furthest_stage) return;
    furthest_stage = branch.pose.stage;
    firsts.push_back(branch);
    if (explorer_) explorer_->add(branch);
  }

  Map map;
  std::optional<Branch> finish;
  std::optional<Solution> best;
  std::vector<Branch> firsts;  // to reach each stage
  int furthest_stage = 0;
  int64_t progressed_at = 0;

 private:
  MapGuide& next_map_guide() { return guides_[(finish ? attempts_ / 2 : attempts_) % 2]; }

  bool prepare(MapGuide& guide, int64_t until) {
    WorkBudget work{until - ticks_worked()};
    const bool is_ready = airspace_.survey(work) && guide.prepare(work);
    other_work_ += work.visited;
    return is_ready;
  }

  // Every third begins afresh, in case the way that was taken so far leads nowhere.
  void begin_exploring(const Guide& guide) {
    explorer_.emplace(runner_, proposer_, guide);
    for (const Branch& spawn : runner_.spawns()) explorer_->add(spawn);
    if (attempts_ % 3 != 2) {
      for (const Branch& branch : firsts) explorer_->add(branch);
    }
    patience_ = kFirstPatienceTicks << std::min(attempts_ / 2, 6);
  }

  void explore() {
    if (const std::optional<Branch> end = explorer_->try_move()) return take_finish(*end);
    take_first(explorer_->furthest());
    if (explorer_->is_full() || explorer_->ticks_stuck() > patience_) explorer_.reset();
  }

  // Passes that look for a better way take turns with passes that polish the best.
  void begin_beam(const MapGuide& map_guide) {
    run_guide_.emplace(runner_, abilities_, *finish);
    const std::vector<Branch>& branches = run_guide_->branches();
    Beam::Settings settings{kFewestBeamTries << std::min(attempts_ / 4, kBeamDoublings), 1,
                            finish->pose.seconds};
    const Guide* guide = &*run_guide_;
    if (attempts_ % 2 == 0) {
      guide = &map_guide;
      const float guessed = std::max(map_guide.seconds_left(branches.front().pose), kTickSeconds);
      settings.guide_factor = std::clamp(finish->pose.seconds / guessed, 0.7F, 1.2F);
    }
    beam_.emplace(runner_, proposer_, *guide, settings);
    for (const Branch& spawn : runner_.spawns()) beam_->add(spawn);
    for (const Branch& branch : branches) beam_->add(branch);
  }

  void improve() {
    if (const std::optional<Branch> end = beam_->try_move()) take_finish(*end);
    if (beam_->is_over()) beam_.reset();
  }

  Abilities abilities_;
  Airspace airspace_;
  Runner runner_;
  Proposer proposer_;
  std::vector<MapGuide> guides_;
  std::optional<RunGuide> run_guide_;
  std::optional<Explorer> explorer_;
  std::optional<Beam> beam_;
  int attempts_ = 0;  // explorers begun, or once there is a run, beams
  int64_t patience_ = 0;
  int64_t other_work_ = 0;
  float notable_seconds_ = 0;
};

Result<> check_course(const Map& map) {
  const bool has_finish = std::any_of(map.zones.begin(), map.zones.end(), [](const Zone& zone) {
    return zone.kind == ZoneKind::finish;
  });
  if (map.zones.has_start() && has_finish) return {};
  if (has_finish) return fail("the map has no start");
  return fail("the map has no ", map.zones.has_start() ? "finish" : "start and no finish");
}

Solver::Solver(const Map& map, uint64_t seed) : search_(std::make_unique<Search>(map, seed)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

void Solver::work(int64_t ticks) { search_->work_until(ticks_worked() + ticks); }
int64_t Solver::ticks_worked() const { return search_->ticks_worked(); }
const std::optional<Solution>& Solver::best() const { return search_->best; }
int Solver::stages() const { return static_cast<int>(search_->map.zones.checkpoints().size()) + 1; }
int Solver::furthest_stage() const { return search_->furthest_stage; }

bool Solver::has_settled() const {
  constexpr int64_t kPatiencePerCommand = 30'000;  // a few of the widest passes
  if (!best()) return false;
  const auto commands = static_cast<int64_t>(best()->run.commands.size());
  return ticks_worked() > search_->progressed_at + kPatiencePerCommand * commands;
}

void Solver::learn_from(const Solver& other) {
  if (other.search_->finish) return search_->take_finish(*other.search_->finish);
  for (const Branch& branch : other.search_->firsts) search_->take_first(branch);
}

}  // namespace qek::solver
