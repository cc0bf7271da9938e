#include "server/history/blame_tree.hpp"

#include <algorithm>

#include "sim/world/split.hpp"

namespace qek::history {

void BlameTree::stamp(const Node& before, const Node& after, Stamp stamp) {
  while (!this->stamp(root_, kWorldSize, before, after, stamp)) coarsen();
}

bool BlameTree::stamp(Part& part, int size, const Node& before, const Node& after, Stamp stamp) {
  if (before == after) return true;
  if (size <= finest_size_ || differ_throughout(before, after)) {
    make_leaf(part, stamp);
    return true;
  }
  if (!part.children) {
    if (branches_ >= max_branches_) return false;
    ++branches_;
    part.children = std::make_unique<std::array<Part, 8>>();
    for (Part& child : *part.children) child.stamp = part.stamp;
  }
  std::array<Part, 8>& children = *part.children;
  for (int i = 0; i < 8; ++i) {
    if (!this->stamp(children[i], size / 2, part_of(before, i), part_of(after, i), stamp)) {
      return false;
    }
  }
  const auto is_stamped = [&](const Part& child) {
    return !child.children && child.stamp == stamp;
  };
  if (std::all_of(children.begin(), children.end(), is_stamped)) make_leaf(part, stamp);
  return true;
}

void BlameTree::fill_from(BlameTree older) {
  fill(root_, older.root_);
  branches_ = branches_in(root_);
  while (branches_ > max_branches_) coarsen();
}

void BlameTree::fill(Part& part, Part& older) {
  if (!part.children) {
    if (part.stamp == Stamp()) part = std::move(older);
    return;
  }
  for (int i = 0; i < 8; ++i) {
    Part leaf{.stamp = older.stamp};
    fill((*part.children)[i], older.children ? (*older.children)[i] : leaf);
  }
}

std::optional<BlameTree::Stamp> BlameTree::at(IVec3 point) const {
  const Part* part = &root_;
  for (Cube cube; part->children;) {
    const int index = cube.child_index(point);
    part = &(*part->children)[index];
    cube = cube.child(index);
  }
  if (part->stamp == Stamp()) return std::nullopt;
  return part->stamp;
}

size_t BlameTree::branches_in(const Part& part) {
  if (!part.children) return 0;
  size_t count = 1;
  for (const Part& child : *part.children) count += branches_in(child);
  return count;
}

BlameTree::Stamp BlameTree::newest_in(const Part& part) {
  if (!part.children) return part.stamp;
  Stamp newest;
  for (const Part& child : *part.children) {
    if (const Stamp stamp = newest_in(child); stamp.time_ms > newest.time_ms) newest = stamp;
  }
  return newest;
}

void BlameTree::make_leaf(Part& part, Stamp stamp) {
  branches_ -= branches_in(part);
  part = {.stamp = stamp};
}

void BlameTree::drop_finer_parts(Part& part, int size) {
  if (!part.children) return;
  if (size <= finest_size_) return make_leaf(part, newest_in(part));
  for (Part& child : *part.children) drop_finer_parts(child, size / 2);
}

void BlameTree::coarsen() {
  finest_size_ *= 2;
  drop_finer_parts(root_, kWorldSize);
}

}  // namespace qek::history
