#pragma once

#include <optional>
#include <vector>

#include "frontends/client/scene/scene.hpp"
#include "sim/zones/savepoint.hpp"

namespace qek::client {

// The player's last ten seconds, to go back through while a key is held.
class Rewinder {
 public:
  static constexpr size_t kKeptTicks = size_t{10} * kTicksPerSecond;

  // After each command. It is ignored during a rewind.
  // The rocket-jump action aims down without the view, which a rewind should show as it was.
  void note(const Player& player, std::optional<int16_t> view_pitch = {});
  void clear();

  // Goes further back, or begins to.
  void rewind(float seconds);
  // The moment that has been reached; null unless a rewind is under way.
  const Savepoint* reached() const;
  // Ends the rewind, and forgets what came after that moment.
  std::optional<Savepoint> release();

  // Shows the moment through the player's eyes.
  void fill_scene(Scene& scene) const;

 private:
  std::vector<Savepoint> ring_;
  size_t next_ = 0;
  size_t count_ = 0;
  std::optional<float> ticks_back_;
};

}  // namespace qek::client
