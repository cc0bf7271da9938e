#include "sim/world/bins.hpp"

#include "sim/world/split.hpp"

namespace qek {
namespace {

// More than the shipped maps have, so that playing on them never allocates.
constexpr size_t kPiecesPerBlock = 1 << 16;
constexpr size_t kMostPiecesPerBin = 512;  // one to a cell

}  // namespace

Bins::Bins() {
  blocks_.emplace_back().reserve(kPiecesPerBlock);
  measure();
}

void Bins::follow(const Node& world) {
  if (stale_pieces_ > blocks_.size() * kPiecesPerBlock / 4) {
    occupied_.fill(0);
    listed_.fill(0);
    blocks_.resize(1);
    blocks_[0].clear();
    stale_pieces_ = 0;
    world_ = {};
  }
  mark_changes(world_, world, Cube{});
  world_ = world;
  measure();
  gather_neighbours();
}

// Below a leaf, every bin counts as changed: its piece was that whole leaf, or is now.
void Bins::mark_changes(const Node& before, const Node& after, const Cube& cube) {
  if (before.is_empty() && after.is_empty()) return;
  if (cube.size == kBinSize) {
    const unsigned bin = bin_at(cube.min);
    if (contains(listed_, bin)) stale_pieces_ += list_of(bin).size;
    listed_[bin / kPerSide] &= ~bit_of(bin);
    if (before.is_empty() != after.is_empty()) occupied_[bin / kPerSide] ^= bit_of(bin);
    return;
  }
  const bool are_branches = before.is_subdivided() && after.is_subdivided();
  for (int i = 0; i < 8; ++i) {
    if (are_branches && before.child(i) == after.child(i)) continue;
    mark_changes(part_of(before, i), part_of(after, i), cube.child(i));
  }
}

void Bins::measure() {
  uint64_t xs = 0;
  uint64_t ys = 0;
  uint64_t zs = 0;
  for (int z = 0; z < kPerSide; ++z) {
    for (int x = 0; x < kPerSide; ++x) {
      const uint64_t column = occupied_[x + z * kPerSide];
      if (column == 0) continue;
      xs |= uint64_t{1} << x;
      ys |= column;
      zs |= uint64_t{1} << z;
    }
  }
  const IVec3 first{std::countr_zero(xs), std::countr_zero(ys), std::countr_zero(zs)};
  const IVec3 after{std::countl_zero(xs), std::countl_zero(ys), std::countl_zero(zs)};
  min_ = lanes(ys == 0 ? IVec3(0) : first * kBinSize);
  max_ = lanes(kWorldSize - after * kBinSize);
}

// The end of a row takes in the start of the next, which costs only a needless look.
void Bins::gather_neighbours() {
  near_ = occupied_;
  for (const size_t stride : {1, kPerSide}) {
    for (int pass = 1; pass < kNearColumns; ++pass) {
      for (size_t i = 0; i + stride < near_.size(); ++i) near_[i] |= near_[i + stride];
    }
  }
}

[[gnu::noinline]] void Bins::list(unsigned bin) {
  const IVec3 place = IVec3(static_cast<int>(bin)) / kStrides % kPerSide;
  if (blocks_.back().size() + kMostPiecesPerBin > kPiecesPerBlock) {
    blocks_.emplace_back().reserve(kPiecesPerBlock);
  }
  std::vector<Piece>& block = blocks_.back();
  const size_t first = block.size();
  list_pieces(find_node(world_, {place * kBinSize, kBinSize}), block);
  list_of(bin) = {static_cast<uint16_t>(blocks_.size() - 1), static_cast<uint16_t>(first),
                  static_cast<uint32_t>(block.size() - first)};
  listed_[bin / kPerSide] |= bit_of(bin);
}

}  // namespace qek
