// A front-end of its own: shows a recorded match as text, through the first player's eyes.
//
//   qek-terminal MATCH.qekr

#include <iostream>
#include <string>

#include "replay/replayer.hpp"
#include "sim/world/ray.hpp"
#include "sim/world/sweep.hpp"

namespace {

constexpr int kColumns = 78;
constexpr int kRows = 22;
constexpr int kTicksPerPicture = qek::kTicksPerSecond;
constexpr std::string_view kFaceShades = "++-.##";  // by qek::Face

char what_is_seen(const qek::State& state, qek::Collider& collider, const qek::Player& viewer,
                  qek::Vec3 direction) {
  qek::Ray ray{viewer.eye(collider.scale()), direction};
  const auto hit = qek::cast_ray(collider, ray);
  if (hit) ray.length = hit->distance;
  for (const qek::Player& other : state.players) {
    if (other.id == viewer.id || !other.is_alive()) continue;
    const qek::Vec3 feet = other.body.position;
    if (qek::distance_to_box(ray, feet - collider.hull().below, feet + collider.hull().above))
      return '@';
  }
  if (!hit || hit->surface == qek::Surface::world_edge) return ' ';
  return kFaceShades[static_cast<int>(hit->face)];
}

void draw(const qek::State& state, qek::Collider& collider, const qek::Player& viewer) {
  const qek::Vec3 ahead = qek::view_dir(viewer.aim);
  const qek::Vec3 right = qek::right_dir(viewer.aim.yaw);
  const qek::Vec3 up = glm::cross(right, ahead);
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      // A character is twice as tall as it is wide.
      const float x = static_cast<float>(2 * column - kColumns) / kColumns;
      const float y = static_cast<float>(2 * kRows - 4 * row) / kColumns;
      std::cout << what_is_seen(state, collider, viewer,
                                glm::normalize(ahead + right * x + up * y));
    }
    std::cout << '\n';
  }
  std::cout << "tick " << state.tick << ": health " << viewer.health << ", frags " << viewer.frags
            << "\n\n";
}

qek::Result<> play(const std::string& path) {
  auto replayer = qek::replay::file_source(path).and_then(qek::replay::Replayer::open);
  if (!replayer) return qek::fail(replayer.error());
  qek::Collider collider;
  while (true) {
    const qek::Result<bool> advanced = replayer->advance();
    if (!advanced) return qek::fail(advanced.error());
    if (!*advanced) return {};
    const qek::State& state = replayer->state();
    if (!replayer->is_in_sync()) return qek::fail("out of sync at tick ", state.tick);
    if (state.tick % kTicksPerPicture == 0 && !state.players.empty()) {
      draw(state, collider.follow(state.map.world, state.map.rules.scale), state.players[0]);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const qek::Result<> played = argc == 2 ? play(argv[1]) : qek::fail("give it one .qekr file");
  if (!played) std::cerr << "qek-terminal: " << played.error() << '\n';
  return played ? 0 : 2;
}
