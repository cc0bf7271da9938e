#include "frontends/web/game/views/run_view.hpp"

#include "frontends/web/game/app.hpp"
#include "sim/zones/practice.hpp"

namespace qek::web::game {
namespace {

// Fills in the status, and returns the clock.
uint32_t describe_run(App& app, message::RunStatus& status) {
  if (const PlayerId watched = app.race.watcher.watched(); watched != kNobody) {
    const wire::Watched shown = app.race.watcher.shown(app.client);
    client::list_held_actions(shown.buttons, app.run_view.held);
    status.watched = label_of(app.client, watched);
    status.held = app.run_view.held;
    status.phase = shown.phase;
    status.is_clean = true;
    return shown.milliseconds;
  }
  const Savepoint* past = app.race.rewinder.reached();
  const Run& run = past != nullptr ? past->run : app.client.self().run;
  status.phase = run.phase;
  status.is_rewinding = past != nullptr;
  status.is_clean = run.is_clean && !status.is_rewinding;
  return run.clock(
      {past != nullptr ? past->commands : app.client.self().commands, Moment::kPartsPerTick});
}

void show_mark(const App& app, const RunMarked& marked) {
  message::ShownRunMarked shown{marked};
  const bool is_finish = marked.mark == RunMark::finish;
  if (const client::Ghost* pacer = app.race.ghosts.pacer(); pacer && marked.milliseconds > 0) {
    shown.pacer_milliseconds =
        pacer->track->time.clock_after(marked.checkpoints - (is_finish ? 0 : 1));
  }
  if (is_finish && marked.is_clean) shown.medal = medal_for(marked.milliseconds, app.scene.rules);
  emit(shown);
}

}  // namespace

void start_race_views(App& app) {
  app.run_view = {.is_page_ready = true};
  app.board_view = {};
  app.match_view.match = {};
}

void show_run(App& app) {
  RunView& view = app.run_view;
  message::RunStatus status{.is_course = app.client.map().zones.has_start(),
                            .allows_practice = allows_practice(app.client.map()),
                            .passed = app.scene.checkpoints_passed,
                            .checkpoints = app.scene.zones.checkpoints().size()};
  const auto clock = static_cast<int32_t>(std::min<uint32_t>(describe_run(app, status), INT32_MAX));
  view.status.publish(status);
  if (!view.is_page_ready) return;
  if (std::exchange(view.clock[0], clock) != clock) kRunClock.lend(view.clock);
  for (const client::SceneEvent& happened : app.scene.events) {
    const auto* marked = std::get_if<RunMarked>(&happened.event);
    if (marked != nullptr && marked->player == app.scene.eyes_of) show_mark(app, *marked);
  }
  if (const auto report = app.race.coach.take_report()) emit(message::JumpReport{*report});
  show_board(app);
}

}  // namespace qek::web::game
