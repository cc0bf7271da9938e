#include "frontends/web/viewer/runs.hpp"

#include <algorithm>

#include "frontends/web/viewer/app.hpp"
#include "schemas/map_file.hpp"

namespace qek::web::viewer {
namespace {

Result<replay::FoundRun> best_clean_run_in(Bytes file) {
  Result<replay::Playback> playback = replay::Playback::open(std::move(file));
  if (!playback) return fail(playback.error());
  std::vector<replay::FoundRun> runs = client::clean_runs_in(*playback);
  if (runs.empty()) return fail("nobody finishes a clean run in it");
  return std::move(*std::min_element(runs.begin(), runs.end(), replay::is_better));
}

}  // namespace

bool is_lone_run(App& app) { return app.viewer->lone_run() != nullptr; }

bool describe_run(App& app) {
  const replay::FoundRun* found = app.viewer->nearest_run();
  if (found == nullptr) return false;
  emit(message::RecordedRun{found->player_name, found->time.milliseconds, found->map_name,
                            found->start_tick.value_or(0), encode_map_download(found->map),
                            replay::encode_run(found->recorded())});
  return true;
}

bool compare_with(App& app, const std::string& name, PassedBytes file) {
  const Result<replay::FoundRun> found = best_clean_run_in(file.read());
  Collider collider;
  const Map& shown = app.viewer->state().map;
  const auto track = found ? track_of(shown, found->recorded(), collider) : std::nullopt;
  if (!track || track->time.milliseconds != found->time.milliseconds) {
    const std::string reason = found ? "its run is of another course" : found.error();
    emit(message::RecordingRefused{concat(name, ": ", reason)});
    return false;
  }
  app.viewer->set_ghost(track);
  emit(message::ViewerGhost{found->player_name, css_colour(render::ghost_colour(1)),
                            track->time.milliseconds, track->time.splits});
  return true;
}

}  // namespace qek::web::viewer
