#pragma once

#include "schemas/map_script.hpp"
#include "server/records/memory_store.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {

// A SimulatedMatch on kLane, with a book of records.
class SimulatedRace {
 public:
  records::MemoryStore records;
  records::Book book{records};
  SimulatedMatch match{run_map_script(kLane).value(), {.bots = 0, .records = &book}};

  // The name is the token too.
  SimulatedClient& join(const std::string& name, Conditions conditions = {}) {
    conditions.token = name;
    SimulatedClient& racer = match.join(name, std::move(conditions));
    racer.held.aim = {kAlongX};
    return racer;
  }

  // Restarts, and runs on until the clock starts.
  void start(SimulatedClient& racer) {
    racer.held = {{kAlongX}, button::kRestart};
    match.run(0.1);
    racer.held.buttons = button::kForward;
    match.run_until([&] { return racer.client.self().run.phase == RunPhase::running; });
  }

  // Runs on to the finish, and waits for the host's answers.
  void finish(SimulatedClient& racer) {
    racer.held.buttons = button::kForward;
    if (!match.run_until([&] { return match.player(racer).run.phase == RunPhase::finished; }, 30)) {
      throw std::runtime_error("no finish");
    }
    racer.held.buttons = 0;
    match.run(0.5);
  }

  void run(SimulatedClient& racer, double idle_seconds = 0) {
    start(racer);
    racer.held.buttons = 0;
    match.run(idle_seconds);
    finish(racer);
  }
};

}  // namespace qek::test
