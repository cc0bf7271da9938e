#include "sim/world/collider.hpp"

#include <utility>

#include "sim/world/bins.hpp"
#include "sim/world/slope_cache.hpp"

namespace qek {

Collider::Collider() = default;
Collider::Collider(Node world, float scale) : world_(std::move(world)), hull_(scale) {}
Collider::Collider(const Collider& other) : world_(other.world_), hull_(other.hull_) {}
Collider::Collider(Collider&& other) noexcept { *this = std::move(other); }
Collider::~Collider() = default;

Collider& Collider::operator=(const Collider& other) {
  if (this != &other) follow(other.world_, other.scale());
  return *this;
}

Collider& Collider::operator=(Collider&& other) noexcept {
  world_ = std::move(other.world_);
  hull_ = other.hull_;
  are_bins_current_ = std::exchange(other.are_bins_current_, false);
  bins_ = std::move(other.bins_);
  slopes_ = std::move(other.slopes_);
  return *this;
}

[[gnu::noinline]] void Collider::rescale(float scale) {
  hull_ = Hull(scale);
  slopes_.reset();
}

SlopeCache& Collider::slopes() {
  if (!slopes_) slopes_ = std::make_unique<SlopeCache>(hull_);
  return *slopes_;
}

[[gnu::noinline]] Bins& Collider::catch_up() {
  if (!bins_) bins_ = std::make_unique<Bins>();
  bins_->follow(world_);
  are_bins_current_ = true;
  return *bins_;
}

}  // namespace qek
