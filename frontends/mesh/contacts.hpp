#pragma once

#include <array>

#include "sim/world/query.hpp"

// A contact is a square where two leaves meet. Every surface that lies on the octree's grid, drawn
// or exported, is part of one.
namespace qek::mesh {

struct Contact {
  PlacedNode low;  // on the negative side
  PlacedNode high;
  int axis = 0;
  Cube square;  // the contact is this cube's negative face on `axis`

  // The leaf whose `face` this is, and the one that it looks at.
  const PlacedNode& behind(Face face) const { return is_positive(face) ? low : high; }
  const PlacedNode& ahead(Face face) const { return is_positive(face) ? high : low; }
};

// The axes that span a face, in the order that runs anticlockwise seen from the positive side.
constexpr int first_tangent(int axis) { return (axis + 1) % 3; }
constexpr int second_tangent(int axis) { return (axis + 2) % 3; }

// What lies beyond the world's boundary.
inline PlacedNode outside() {
  static const Node nothing;
  return {&nothing, {}};
}

// A child of a subdivided node. A leaf stands for each of its own parts.
inline PlacedNode part_of(const PlacedNode& placed, int index) {
  if (!placed.node->is_subdivided()) return placed;
  return {&placed.node->child(index), placed.cube.child(index)};
}

// For each axis, a bit for each part on its negative side.
inline constexpr std::array<unsigned, 3> kLowParts{0x55, 0x33, 0x0F};

// A bit for each part that is not empty.
inline unsigned occupied_parts(const Node& node) {
  if (node.is_subdivided()) return node.occupied_children();
  return node.is_empty() ? 0 : 0xFF;
}

// The contact between a node and whatever lies beyond one of its faces.
inline Contact contact_across(const PlacedNode& placed, Face face, const PlacedNode& neighbour) {
  const Cube& cube = placed.cube;
  if (!is_positive(face)) return {neighbour, placed, axis_of(face), cube};
  return {placed, neighbour, axis_of(face), {cube.min + normal_of(face) * cube.size, cube.size}};
}

// Splits a contact between nodes into contacts between leaves, and visits those where a surface
// could show: not between two empty leaves, nor between two solid ones.
template <class Visit>
void for_each_contact(const Contact& contact, Visit&& visit) {
  const NodeType low = contact.low.node->type();
  const NodeType high = contact.high.node->type();
  if (low != NodeType::subdivided && high != NodeType::subdivided) {
    if (low != high || low == NodeType::deformed) visit(contact);
    return;
  }
  const int across = 1 << contact.axis;
  // Most pairs of parts are both empty.
  unsigned pairs =
      (occupied_parts(*contact.low.node) >> across | occupied_parts(*contact.high.node)) &
      kLowParts[contact.axis];
  for (; pairs != 0; pairs &= pairs - 1) {
    const int index = __builtin_ctz(pairs);
    for_each_contact({part_of(contact.low, index | across), part_of(contact.high, index),
                      contact.axis, contact.square.child(index)},
                     visit);
  }
}

// The same for every contact inside a node.
template <class Visit>
void for_each_inner_contact(const PlacedNode& placed, Visit&& visit) {
  if (!placed.node->is_subdivided()) return;
  const unsigned occupied = placed.node->occupied_children();
  // Each contact is visited from its positive side, so those parts count though they are empty.
  unsigned parts = occupied;
  for (int axis = 0; axis < 3; ++axis) parts |= (occupied & kLowParts[axis]) << (1 << axis);
  for (; parts != 0; parts &= parts - 1) {
    const int index = __builtin_ctz(parts);
    const PlacedNode child = part_of(placed, index);
    if (child.node->is_subdivided()) for_each_inner_contact(child, visit);
    for (int axis = 0; axis < 3; ++axis) {
      const int across = 1 << axis;
      if ((index & across) == 0 || (occupied & (1U << index | 1U << (index ^ across))) == 0)
        continue;
      for_each_contact({part_of(placed, index ^ across), child, axis, child.cube}, visit);
    }
  }
}

}  // namespace qek::mesh
