#include "frontends/web/game/views/run_view.hpp"

namespace qek::web::game {

void RunView::show(const client::Client& client, const client::Scene& scene) {
  const Run& run = client.self().run;
  status_.publish({scene.zones.has_start(), run.phase, run.splits.size(),
                   scene.zones.checkpoints().size(), run.is_clean});
  const auto clock =
      static_cast<int32_t>(std::min<uint32_t>(run.clock(client.self().now()), INT32_MAX));
  if (std::exchange(clock_[0], clock) != clock) kRunClock.lend(clock_);
  for (const client::SceneEvent& happened : scene.events) {
    const auto* marked = std::get_if<RunMarked>(&happened.event);
    if (marked != nullptr && marked->player == client.id()) emit(message::OwnRunMarked{*marked});
  }
}

}  // namespace qek::web::game
