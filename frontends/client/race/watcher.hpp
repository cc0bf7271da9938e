#pragma once

#include "frontends/client/client.hpp"

namespace qek::client {

// Looks through another player's eyes, from outside the arena.
class Watcher {
 public:
  PlayerId watched() const { return watched_; }
  // Pass kNobody to stop.
  void watch(Client& client, PlayerId player);
  // The next player in the arena in order of id, or nobody after the last.
  PlayerId next(const Client& client) const;

  void hear(const wire::Watched& news);
  // Their keys and clock as of the moment that is drawn, which is a little in the past.
  wire::Watched shown(const Client& client) const;

  // False if they are not alive in the scene.
  bool fill_scene(const Client& client, Scene& scene) const;

 private:
  PlayerId watched_ = kNobody;
  std::array<wire::Watched, 16> latest_;  // the newest last
};

// For racers, who cannot affect each other. Those who stand in the camera's way go in any case.
void thin_out_racers(Scene& scene, bool hides_all);

}  // namespace qek::client
