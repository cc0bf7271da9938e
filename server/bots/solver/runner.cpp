#include "server/bots/solver/runner.hpp"

#include <algorithm>

#include "replay/runs/lone_run.hpp"
#include "server/bots/solver/pilot.hpp"
#include "sim/burial.hpp"
#include "sim/spawn_choice.hpp"
#include "sim/step.hpp"
#include "sim/zones/restart.hpp"

namespace qek::solver {
namespace {

constexpr int kTicksBetweenStops = 16;
constexpr int kChosenSpawns = 4;

}  // namespace

Trail::Trail(std::shared_ptr<Trail> earlier, const Move& last, int played)
    : before(std::move(earlier)), move(last), ticks(played) {}

// In a loop, since a long trail would overflow the stack.
Trail::~Trail() {
  while (before.use_count() == 1) before = std::shared_ptr(before->before);
}

Runner::Runner(const Map& map) {
  state_ = replay::LoneRun(map, {kLowestPosition}, collider_).state();
  for (const SpawnPoint& spawn : spawns_in_use(map)) add_spawn(spawn);
  for (int count = 0; map.spawns.empty() && count < kChosenSpawns; ++count) {
    WorkBudget search{kSearchNodesPerTick};
    add_spawn(choose_spawn(state_, replay::LoneRun::kPlayer, collider_, search));
  }
}

void Runner::add_spawn(SpawnPoint spawn) {
  const Player player = replay::LoneRun(state_.map, spawn, collider_).player();
  spawns_.push_back({player, pose_of(player, rules().scale)});
}

const Branch& Runner::spawn_of(const Branch& branch) const {
  return *std::find_if(spawns_.begin(), spawns_.end(), [&](const Branch& spawn) {
    return spawn.player.run.spawn == branch.player.run.spawn;
  });
}

// False if a zone has moved the player, which leaves a move with nothing to steer for.
bool Runner::play_tick(const Command& command) {
  ++ticks_played_;
  events_.clear();
  run_command(state_, state_.players.front(), command, events_, collider_);
  return std::none_of(events_.begin(), events_.end(), [](const Event& event) {
    return std::holds_alternative<Teleported>(event) || std::holds_alternative<Launched>(event);
  });
}

std::span<const Stop> Runner::play(const Branch& from, const Move& move) {
  Player& player = state_.players.front();
  player = from.player;
  Pilot pilot(move, player, rules(), world());
  size_t count = 0;
  for (int ticks = 1;; ++ticks) {
    const bool is_over = !play_tick(pilot.next_command(player)) || pilot.is_done(player) ||
                         player.run.phase == RunPhase::finished || !player.run.is_clean;
    if (!is_over && (ticks % kTicksBetweenStops != 0 || player.body.on_ground)) continue;
    if (count == stops_.size()) stops_.emplace_back();
    Stop& stop = stops_[count++];
    stop.player = player;
    stop.pose = pose_of(player, rules().scale);
    stop.ticks = ticks;
    if (is_over) return std::span(stops_).first(count);
  }
}

replay::RecordedRun Runner::record(const Branch& end,
                                   const std::function<void(const Player&)>& watch) {
  Player& player = state_.players.front();
  player = spawn_of(end).player;
  replay::RecordedRun run{.spawn = player.run.spawn};
  watch(player);
  for (const std::shared_ptr<Trail>& trail : moves_to(end)) {
    Pilot pilot(trail->move, player, rules(), world());
    for (int tick = 0; tick < trail->ticks; ++tick) {
      run.commands.push_back(pilot.next_command(player));
      play_tick(run.commands.back());
      watch(player);
    }
  }
  QEK_ASSERT(player == end.player);
  return run;
}

Branch branch_at(const Stop& stop, const Branch& from, const Move& move) {
  return {stop.player, stop.pose, std::make_shared<Trail>(from.trail, move, stop.ticks),
          from.ticks + stop.ticks};
}

std::vector<std::shared_ptr<Trail>> moves_to(const Branch& end) {
  std::vector<std::shared_ptr<Trail>> moves;
  for (auto trail = end.trail; trail; trail = trail->before) moves.push_back(trail);
  std::reverse(moves.begin(), moves.end());
  return moves;
}

}  // namespace qek::solver
