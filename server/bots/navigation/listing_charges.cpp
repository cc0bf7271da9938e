#include "server/bots/navigation/listing_charges.hpp"

#include "sim/world/bins.hpp"

namespace qek::bots {
namespace {

constexpr int kListedPiecesPerWork = 8;

void for_each_bin(const Box& box, auto&& visit) {
  const IVec3 first = box.min / kBinSize * kBinSize;
  for (int z = first.z; z < box.max.z; z += kBinSize) {
    for (int x = first.x; x < box.max.x; x += kBinSize) {
      for (int y = first.y; y < box.max.y; y += kBinSize) visit(Bins::bin_at({x, y, z}));
    }
  }
}

}  // namespace

void ListingCharges::charge(Collider& collider, Vec3 feet, float lowest_y, WorkBudget& work) {
  is_paid_.resize(Bins::kCount);
  const Box reach{Vec3(feet.x, lowest_y, feet.z) - collider.hull().below,
                  glm::ceil(feet + collider.hull().above)};
  Bins& bins = collider.bins();
  size_t pieces = 0;
  for_each_bin(reach.intersection(Cube{}.box()), [&](unsigned bin) {
    if (!bins.is_occupied(bin) || is_paid_[bin]) return;
    is_paid_[bin] = true;
    pieces += bins.pieces_in(bin).size();
  });
  work.visit(static_cast<int64_t>(pieces) / kListedPiecesPerWork);
}

void ListingCharges::forget(const Box& box) {
  if (!is_paid_.empty()) for_each_bin(box, [&](unsigned bin) { is_paid_[bin] = false; });
}

}  // namespace qek::bots
