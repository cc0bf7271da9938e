// A vandal deletes the whole of a 31 MiB map, and a shell rolls that back and undoes the rollback.
// The host ticks in real time, on a maps folder, with the threads that a server gives it.

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "schemas/wire/packets.hpp"
#include "server/history/folder_history.hpp"
#include "server/host/host.hpp"
#include "server/store/maps/disk_library.hpp"
#include "sim/world/node_disposal.hpp"

namespace qek::bench {
namespace {

using Clock = std::chrono::steady_clock;

Node speckled(int size, Random& random) {
  if (size == kCellSize) return Node::solid(all_faces(static_cast<uint8_t>(random.next())));
  Node::Children children;
  for (Node& child : children) child = speckled(size / 2, random);
  return Node::subdivided(std::move(children));
}

Map largest_map() {
  Random random{1};
  Patch patch;
  for (int i = 0; i < 17; ++i) {
    patch.cubes.push_back({{IVec3(i % 8, 4, i / 8) * 128, 128}, speckled(128, random)});
  }
  return {.world = edited({}, patch), .bots = 0};
}

store::DiskLibrary vandalised_library(const store::Path& folder) {
  store::DiskLibrary maps = store::open_disk_library({folder}).value();
  maps.library->publish("large", largest_map()).get().value();
  maps.first_map = maps.library->switch_map(library::OpenMap{"large"}).get().value();
  const RegionEdit deletion{EditOp::carve, Cube().box()};
  apply_change(maps.first_map.map, deletion);
  maps.library->log(maps.first_map.handle, {deletion, {"Mallory", 1}, maps.first_map.map}).wait();
  return maps;
}

struct Shell : host::Link {
  int answers = 0;

  void send(SharedBytes /*packet*/) override { ++answers; }
  void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {}
  size_t queued_bytes() const override { return 0; }
};

double thread_cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void roll_back_a_deleted_map(benchmark::State& state) {
  std::string folder = std::filesystem::temp_directory_path() / "qek-rollback-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return state.SkipWithError("no temporary folder");
  for ([[maybe_unused]] auto once : state) {
    store::DiskLibrary maps = vandalised_library(folder);
    history::FolderHistory history(folder);
    store::ThreadWorker freer;
    NodeDisposal disposal;
    host::Host host({.history = &history}, *maps.library, std::move(maps.first_map));
    Shell shell;
    host.connect_shell(shell);

    const auto measure = [&](const std::string& name, const std::string& line) {
      const Clock::time_point start = Clock::now();
      double worst_ms = 0;
      shell.answers = 0;
      host.receive(shell, wire::encode(wire::ConsoleLine{line}));
      for (int tick = 1; shell.answers == 0; ++tick) {
        const double before_ms = thread_cpu_ms();
        host.tick();
        worst_ms = std::max(worst_ms, thread_cpu_ms() - before_ms);
        freer.run([unused = disposal.take()]() mutable { unused.clear(); });
        std::this_thread::sleep_until(start + std::chrono::microseconds(1'000'000) * tick /
                                                  kTicksPerSecond);
      }
      state.counters[name + "_s"] = std::chrono::duration<double>(Clock::now() - start).count();
      state.counters[name + "_worst_tick_ms"] = worst_ms;
      state.counters[name + "_leaves_bytes"] = host.state().map.world.cmap_bytes();
    };
    measure("first_blame", "blame 0 512 0");
    measure("next_blame", "blame 2 512 0");
    measure("rollback", "rollback Mallory");
    measure("unrollback", "unrollback");
    host.disconnect(shell);
  }
  std::filesystem::remove_all(folder);
}

BENCHMARK(roll_back_a_deleted_map)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace qek::bench
