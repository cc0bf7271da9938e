#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "sim/world/piece.hpp"

namespace qek {

// A world's pieces, sorted into a flat grid, so that rays and sweeps need not walk the tree.
//
// A Collider owns one. What it answers depends only on the world that it last followed.
class Bins {
 public:
  static constexpr int kPerSide = kWorldSize / kBinSize;
  static constexpr int kCount = kPerSide * kPerSide * kPerSide;
  // A bin's number is its place in the grid, times these. A column is one word of `occupied_`.
  static constexpr IVec3 kStrides{kPerSide, 1, kCount / kPerSide};

  static_assert(kPerSide == 64, "a column of bins is one word");

  Bins();  // of an empty world
  // Costs the difference between this world and the last.
  void follow(const Node& world);

  // Those of thread_collider(), valid until it turns to another world.
  static Bins& of(const Node& world);

  static unsigned bin_at(IVec3 point) {
    const IVec3 offsets = (point >> kShift) * kStrides;
    return offsets.x + offsets.y + offsets.z;
  }

  // Of the occupied bins, in units.
  Float4 min() const { return min_; }
  Float4 max() const { return max_; }

  bool is_occupied(unsigned bin) const { return contains(occupied_, bin); }

  // Of an occupied bin, and valid until the next call. A large cube is whole in each of its bins.
  std::span<const Piece> pieces_in(unsigned bin) {
    return pieces_at(bin / kPerSide, bin % kPerSide);
  }

  void prefetch(unsigned bin) const {
    if (contains(listed_, bin)) __builtin_prefetch(first_piece(list_of(bin)));
  }

  // If not, no piece touches the box between these corners, which is inside the world.
  bool is_any_near(Float4 min, Float4 max) const {
    const Int4 first = truncated(min) >> kShift;
    const Int4 last = truncated(max) >> kShift;
    if (is_any(last - first >= Int4{kNearColumns, kPerSide, kNearColumns, 1})) return true;
    const uint64_t heights = heights_between(first[1], std::min(last[1], kPerSide - 1));
    return (near_[first[0] + first[2] * kPerSide] & heights) != 0;
  }

  // Calls `visit(piece)` once for each piece that overlaps `box`, which is inside the world.
  // Columns are read from the top down, and `visit` may raise the box's underside to skip the rest.
  void for_each_piece(const Box& box, auto&& visit);

 private:
  struct List {
    uint16_t block;
    uint16_t first;
    uint32_t size;
  };
  using BinSet = std::array<uint64_t, kPerSide * kPerSide>;

  static constexpr int kShift = std::countr_zero(unsigned{kBinSize});

  static constexpr int kNearColumns = 3;  // a player's box in an ordinary move

  static uint64_t heights_between(int first, int last) {
    return (uint64_t{2} << last) - (uint64_t{1} << first);
  }
  static uint64_t bit_of(unsigned bin) { return uint64_t{1} << bin % kPerSide; }
  static bool contains(const BinSet& set, unsigned bin) {
    return (set[bin / kPerSide] >> bin % kPerSide & 1) != 0;
  }

  const List& list_of(unsigned bin) const { return lists_[bin % kPerSide][bin / kPerSide]; }
  List& list_of(unsigned bin) { return const_cast<List&>(std::as_const(*this).list_of(bin)); }
  const Piece* first_piece(const List& list) const {
    return blocks_[list.block].data() + list.first;
  }
  std::span<const Piece> pieces_at(unsigned column, unsigned height) {
    QEK_ASSERT((occupied_[column] >> height & 1) != 0);
    if ((listed_[column] >> height & 1) == 0) list(column * kPerSide + height);
    const List& found = lists_[height][column];
    return {first_piece(found), found.size};
  }
  // Of those that hold both the piece and the box, in the order that they are read.
  static bool is_first_bin(unsigned column, unsigned height, const Piece& piece, const Box& box) {
    const auto first = [&](int axis) {
      return static_cast<unsigned>(std::max<int>(piece.min(axis), box.min[axis])) >> kShift;
    };
    const unsigned top = static_cast<unsigned>(std::min(piece.max(1), box.max.y) - 1) >> kShift;
    return height == top && column == first(0) + first(2) * kPerSide;
  }
  void for_each_piece_in_column(unsigned column, uint64_t heights, const Box& box, auto&& visit);
  void mark_changes(const Node& before, const Node& after, const Cube& cube);
  void measure();
  void gather_neighbours();
  void list(unsigned bin);

  Node world_;
  Float4 min_{};
  Float4 max_{};
  // In blocks, because moving the pieces of a large map as they grow would take several ticks.
  std::vector<std::vector<Piece>> blocks_;
  size_t stale_pieces_ = 0;  // those that no list refers to any more
  BinSet occupied_{};
  BinSet near_{};    // for each column, the union of the square of kNearColumns that it begins
  BinSet listed_{};  // those looked into since they last changed
  // Set only for listed bins. To touch all these pages when a map loads could take a whole tick.
  // They are by height and then column, so that a wide, low map touches few.
  std::array<std::array<List, kCount / kPerSide>, kPerSide> lists_;
};

void Bins::for_each_piece(const Box& box, auto&& visit) {
  QEK_ASSERT(Cube{}.box().contains(box));
  const IVec3 first = box.min >> kShift;
  const IVec3 last = (box.max - 1) >> kShift;
  uint64_t heights = heights_between(first.y, last.y);
  for (int row = first.z * kPerSide; row <= last.z * kPerSide; row += kPerSide) {
    for (int column = row + first.x; column <= row + last.x; ++column) {
      const uint64_t found = occupied_[column] & heights;
      if (found == 0) continue;
      for_each_piece_in_column(column, found, box, visit);
      heights &= ~uint64_t{0} << (box.min.y >> kShift);
    }
  }
}

void Bins::for_each_piece_in_column(unsigned column, uint64_t heights, const Box& box,
                                    auto&& visit) {
  while (heights != 0) {
    const unsigned height = std::bit_width(heights) - 1;
    heights ^= uint64_t{1} << height;
    for (const Piece& piece : pieces_at(column, height)) {
      if (!piece.overlaps(box)) continue;
      // A large cube is visited in the first of its bins that the box reaches.
      const bool is_large = piece.max(0) - piece.min(0) > kBinSize;
      if (!is_large || is_first_bin(column, height, piece, box)) visit(piece);
    }
  }
}

}  // namespace qek
