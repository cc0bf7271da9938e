#include "frontends/web/offline/course_check.hpp"

#include "frontends/web/offline/app.hpp"
#include "frontends/web/offline/questions.hpp"
#include "replay/runs/run_recording.hpp"
#include "schemas/map_file.hpp"
#include "server/bots/solver/medal_times.hpp"

namespace qek::web::offline {

void start_check(App& app, const std::string& name, PassedBytes map) {
  constexpr uint64_t kSeed = 1;
  const Result<Map> read = read_map_file(map.read());
  const Result<> checked = read.and_then(solver::check_course);
  if (!checked) return answer(fail(checked.error()));
  app.check = CourseCheck{name, *read, {*read, kSeed}};
  answer(Bytes());
}

void continue_check(App& app) {
  constexpr int64_t kTicksAtATime = 100'000;
  solver::Solver& solver = app.check->solver;
  solver.work(kTicksAtATime);
  message::CheckProgress progress{.stages = solver.stages(),
                                  .furthest_stage = solver.furthest_stage(),
                                  .has_settled = solver.has_settled()};
  if (const auto& best = solver.best()) {
    const solver::MedalTimes times = solver::medal_times(best->time.milliseconds);
    progress.milliseconds = best->time.milliseconds;
    progress.medal_times = {times.begin(), times.end()};
  }
  emit(progress);
  answer(Bytes());
}

void recording_of_check(App& app) {
  const auto& [name, map, solver] = *app.check;
  if (!solver.best()) return answer(fail("no run has been found"));
  answer(replay::recording_of(map, solver.best()->run, {name, "solver", {"solver"}}));
}

}  // namespace qek::web::offline
