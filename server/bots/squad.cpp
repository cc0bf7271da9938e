#include "server/bots/squad.hpp"

#include <map>

#include "server/bots/bot.hpp"

namespace qek::bots {
namespace {

// Sweeps and search steps that the whole squad may spend on routes in one tick.
constexpr int64_t kPlanningWorkPerTick = 600;
// A search is given up after this, though what it surveyed and rehearsed speeds up the next.
constexpr int kMaxSearchTicks = kTicksPerSecond;

}  // namespace

// The bots take turns with one search over one graph.
struct Squad::Minds {
  Random random;
  std::map<PlayerId, Bot> bots;
  Graph graph;
  Search search;
  Trodden trodden;
  PlayerId served = kNobody;  // whose search is running, or ran last
  int search_ticks = 0;

  Bot* find(PlayerId id) {
    const auto found = bots.find(id);
    return found == bots.end() ? nullptr : &found->second;
  }

  void notice(const Event& event) {
    if (const auto* hit = std::get_if<Damaged>(&event)) {
      if (Bot* bot = find(hit->victim)) bot->notice_attacker(hit->attacker);
    } else if (const auto* spawn = std::get_if<Spawned>(&event)) {
      if (Bot* bot = find(spawn->player)) bot->start_afresh();
    } else if (const auto* move = std::get_if<Displaced>(&event)) {
      if (Bot* bot = find(move->player)) bot->start_afresh();
    } else if (std::holds_alternative<Teleported>(event) ||
               std::holds_alternative<Launched>(event)) {
      if (Bot* bot = find(subject_of(event))) bot->notice_carried(is_jump_cut(event));
    }
  }

  void begin_search(const State& state, Bot& bot, const Player& self, WorkBudget& work) {
    Terrain& terrain = graph.terrain();
    const std::optional<Spot> start = terrain.safe_spot_around(self.body.position, work);
    const std::optional<Spot> goal =
        terrain.spot_near(bot.choose_goal(state, self, terrain, trodden, work), work);
    search_ticks = 0;
    if (start && goal && !work.exceeded()) {
      search.begin(*start, *goal);
    } else {
      bot.take_route({});
    }
  }

  // Returns whether the search is free for the next bot.
  bool resume_search(WorkBudget& work) {
    Bot* bot = find(served);
    if (bot == nullptr || !bot->awaits_route()) return true;
    std::optional<Route> route = search.resume(graph, work);
    if (!route && ++search_ticks < kMaxSearchTicks) return false;
    if (!route) trodden.notice_search_given_up();
    bot->take_route(std::move(route).value_or(Route{}));
    return true;
  }

  void plan(const State& state) {
    WorkBudget work{kPlanningWorkPerTick};
    trodden.watch(state);
    graph.rehearse_rides(work);
    for (size_t turn = 0; turn < bots.size() && resume_search(work); ++turn) {
      if (work.visited > work.limit / 2) return;  // choosing a goal takes work too
      auto next = bots.upper_bound(served);
      if (next == bots.end()) next = bots.begin();
      served = next->first;
      const Player* self = state.find_player(served);
      if (self != nullptr && next->second.wants_route(*self)) {
        begin_search(state, next->second, *self, work);
      }
    }
  }
};

Squad::Squad(uint64_t seed) : minds_(std::make_unique<Minds>()) { minds_->random = {seed}; }
Squad::~Squad() = default;
Squad::Squad(const Squad& other) : minds_(std::make_unique<Minds>(*other.minds_)) {}

Squad& Squad::operator=(const Squad& other) {
  *minds_ = *other.minds_;
  return *this;
}

void Squad::add(PlayerId id, Skill skill) {
  minds_->bots.insert_or_assign(id, Bot(skill, minds_->random.next()));
}

void Squad::remove(PlayerId id) { minds_->bots.erase(id); }

void Squad::think(const State& state, std::span<const Event> events, std::vector<Input>& inputs) {
  if (minds_->bots.empty()) return;
  if (minds_->graph.update(state.map)) {
    minds_->trodden = {};
    for (auto& entry : minds_->bots) entry.second.notice_edit();
  }
  for (const Event& event : events) minds_->notice(event);
  std::optional<State> magnified_state;
  const State& seen =
      state.map.rules.scale == 1 ? state : magnified_state.emplace(at_life_size(state));
  minds_->plan(seen);
  const LifeSizeWorld world = minds_->graph.terrain().life_size();
  for (auto& [id, bot] : minds_->bots) {
    const Player* self = seen.find_player(id);
    if (self != nullptr) inputs.emplace_back(Act{id, bot.think(seen, world, *self)});
  }
}

}  // namespace qek::bots
