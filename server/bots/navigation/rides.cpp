#include "server/bots/navigation/rides.hpp"

#include <cmath>

namespace qek::bots {

void Rides::doubt(const Map& map) {
  if (map.zones != zones_) {
    *this = {};
    zones_ = map.zones;
    for (const Zone& zone : zones_) {
      if (!zone.has_box() || !zone.has_target()) continue;
      for (const Column side : {Column{1, 0}, Column{0, 1}, Column{-1, 0}, Column{0, -1}})
        tries_.push_back({zone.box, side});
    }
  }
  doubted_ = tries_.size();
}

void Rides::rehearse_some(Terrain& terrain, WorkBudget& work) {
  // The rest is for the search.
  for (; doubted_ > 0 && work.visited < work.limit / 4; --doubted_) {
    WorkBudget whole = WorkBudget::unlimited();
    rehearse(next_, terrain, whole);
    work.visit(1 + whole.visited);
    next_ = (next_ + 1) % tries_.size();
  }
}

void Rides::rehearse(size_t index, Terrain& terrain, WorkBudget& work) {
  Try& attempt = tries_[index];
  if (const std::optional<int> landing = std::exchange(attempt.landing, std::nullopt)) {
    auto old = by_landing_.lower_bound(*landing);
    while (old->second != index) ++old;
    by_landing_.erase(old);
  }
  const LifeSizeWorld world = terrain.life_size();
  const Vec3 half = Vec3(attempt.box.size()) / (2 * world.scale());
  const Vec3 middle = Vec3(attempt.box.min) / world.scale() + half;
  const Vec3 outward(attempt.side.x, 0, attempt.side.z);
  const Vec3 beside = middle + outward * (half + (kPlayerHalfWidth + kZoneMargin + kColumnSpacing));
  const std::optional<Spot> from = terrain.spot_near(beside, work);
  if (!from) return;
  const Vec3 entrance(middle.x, middle.y - half.y, middle.z);
  const std::optional<Leap> leap =
      rehearse_ride(terrain.map(), world.collider, from->position(), entrance, work);
  if (!leap) return;
  // Where one teleport leads into another, the nearest safe spot is a little way on.
  const std::optional<Spot> to = terrain.safe_spot_around(leap->landing, work);
  if (!to) return;
  attempt.ride = {*from, *leap};
  attempt.landing = to->id();
  by_landing_.emplace(to->id(), index);
}

}  // namespace qek::bots
