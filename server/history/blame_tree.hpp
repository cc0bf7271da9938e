#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "sim/world/node.hpp"

namespace qek::history {

// Which edit last changed each cell of a world, as an octree.
class BlameTree {
 public:
  // About 55 MiB, and enough for a whole world in cubes of 8. A tree that would pass it keeps the
  // newest stamp for each cube of 4, and then of 8.
  static constexpr size_t kMaxBranches = 300'000;

  struct Stamp {
    int64_t time_ms = 0;
    uint32_t author = 0;  // the caller's own number

    bool operator==(const Stamp&) const = default;
  };

  explicit BlameTree(size_t max_branches = kMaxBranches) : max_branches_(max_branches) {}

  // Stamps every cell in which the two worlds differ.
  void stamp(const Node& before, const Node& after, Stamp stamp);
  // Takes the stamps of earlier edits, for the cells that have none.
  void fill_from(BlameTree older);
  // `point` is inside the world.
  std::optional<Stamp> at(IVec3 point) const;

 private:
  struct Part {
    std::unique_ptr<std::array<Part, 8>> children;
    Stamp stamp;  // of a leaf; its time is 0 if there is none
  };

  static size_t branches_in(const Part& part);
  static Stamp newest_in(const Part& part);
  static void fill(Part& part, Part& older);

  // False if it ran out of branches.
  bool stamp(Part& part, int size, const Node& before, const Node& after, Stamp stamp);
  void make_leaf(Part& part, Stamp stamp);
  void drop_finer_parts(Part& part, int size);
  void coarsen();

  Part root_;
  size_t branches_ = 0;
  size_t max_branches_;
  int finest_size_ = kCellSize;
};

}  // namespace qek::history
