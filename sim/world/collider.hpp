#pragma once

#include <memory>

#include "sim/world/hull.hpp"
#include "sim/world/node.hpp"

namespace qek {

class Bins;
class SlopeCache;

// A world, the size of its players, and the caches that make rays and sweeps through it fast.
// Whoever owns a world keeps one of these beside it, and passes it. No cache changes an answer.
//
// The caches are made when they are first needed, and a copy starts without them.
// One thread at a time may use a collider.
class Collider {
 public:
  Collider();  // of an empty world
  explicit Collider(Node world, float scale = 1);
  Collider(const Collider& other);
  Collider(Collider&& other) noexcept;
  Collider& operator=(const Collider& other);
  Collider& operator=(Collider&& other) noexcept;
  ~Collider();

  const Node& world() const { return world_; }
  const Hull& hull() const { return hull_; }
  float scale() const { return hull_.scale; }

  // Turns to another world. The next ray or sweep pays for the difference between the two.
  Collider& follow(const Node& world, float scale = 1) {
    if (scale != hull_.scale) rescale(scale);
    if (world != world_) {
      world_ = world;
      are_bins_current_ = false;
    }
    return *this;
  }

  // For the ray and the sweep themselves.
  Bins& bins() { return are_bins_current_ ? *bins_ : catch_up(); }
  SlopeCache& slopes();

 private:
  Bins& catch_up();
  void rescale(float scale);

  Node world_;
  Hull hull_;
  bool are_bins_current_ = false;
  std::unique_ptr<Bins> bins_;
  std::unique_ptr<SlopeCache> slopes_;
};

// The calling thread's own collider. Functions that take a bare world, as in release 1, turn it to
// that world, which is slow if one thread keeps changing between worlds.
Collider& thread_collider();

}  // namespace qek
