// A snapshot and a restore through qek.h, of 8 players with rockets in the air: on each shipped
// map, or on the file that QEK_BENCH_MAP names.

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "frontends/c/qek.h"

namespace qek::bench {
namespace {

constexpr uint32_t kPlayers = 8;

void must(qek_error* error) {
  if (error != nullptr) throw std::runtime_error(qek_error_message(error));
}

// Each pass is a step, a snapshot, a step and a restore. For players the steps are not timed. For
// bots they are, because it is the step after a restore that copies their plans.
void snapshot_and_restore(benchmark::State& timer, const std::string& map_name, bool are_bots) {
  qek_map* map = nullptr;
  qek_sim* sim = nullptr;
  const qek_sim_options options{.record = true, .seed = 1};
  must(qek_map_load(map_name.c_str(), &map));
  must(qek_sim_create(map, &options, sizeof options, &sim));
  std::vector<qek_command> commands;
  for (uint32_t count = 0, id = 0; count < kPlayers; ++count) {
    must(are_bots ? qek_sim_add_bot(sim, QEK_SKILL_NORMAL, &id) : qek_sim_join(sim, "player", &id));
    if (!are_bots)
      commands.push_back({id, static_cast<float>(id), 1, QEK_BUTTON_FORWARD | QEK_BUTTON_FIRE});
  }
  const auto step = [&] {
    must(qek_sim_step(sim, commands.data(), sizeof(qek_command), commands.size()));
  };
  for (int tick = 0; tick < 10 * QEK_TICKS_PER_SECOND + 3; ++tick) step();

  using Clock = std::chrono::steady_clock;
  for ([[maybe_unused]] auto pass : timer) {
    qek_snapshot* saved = nullptr;
    const Clock::time_point first = Clock::now();
    step();
    const Clock::time_point start = Clock::now();
    must(qek_sim_snapshot(sim, &saved));
    const Clock::time_point paused = Clock::now();
    step();
    const Clock::time_point resumed = Clock::now();
    must(qek_sim_restore(sim, saved));
    qek_snapshot_destroy(saved);
    const Clock::time_point end = Clock::now();
    const Clock::duration taken = are_bots ? end - first : end - resumed + paused - start;
    timer.SetIterationTime(std::chrono::duration<double>(taken).count());
  }
  qek_sim_destroy(sim);
  qek_map_destroy(map);
}

const bool kIsRegistered = [] {
  std::vector<std::string> maps;
  while (const char* name = qek_shipped_map_name(maps.size())) maps.emplace_back(name);
  if (const char* path = std::getenv("QEK_BENCH_MAP")) maps = {path};
  for (const std::string& map : maps) {
    for (const bool are_bots : {false, true}) {
      const std::string name = (are_bots ? "bots, with steps/" : "players/") + map;
      benchmark::RegisterBenchmark(name.c_str(), snapshot_and_restore, map, are_bots)
          ->UseManualTime()
          ->Iterations(are_bots ? 500 : 50'000);
    }
  }
  return true;
}();

}  // namespace
}  // namespace qek::bench
