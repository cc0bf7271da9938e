#pragma once

#include "tests/release1/wire/pin.hpp"

// The layouts of structs that several packets hold.
namespace qek::test {

inline void pin_position(Pin& pin, Vec3& position) {
  pin(position, {1, 2, 3}, "0000803f 00000040 00004040");
}

inline void pin_velocity(Pin& pin, Vec3& velocity) {
  pin(velocity, {-4, -5, -6}, "000080c0 0000a0c0 0000c0c0");
}

inline void pin_aim(Pin& pin, Aim& aim) {
  pin(aim.yaw, 0xA1A2, "a2a1");
  pin(aim.pitch, -0x1234, "cced");
}

inline void pin_box(Pin& pin, Box& box) {
  pin(box.min, {-16, 32, 48}, "f0ffffff 20000000 30000000");
  pin(box.max, {64, 80, 1024}, "40000000 50000000 00040000");
}

inline void pin_spawn(Pin& pin, SpawnPoint& spawn) {
  pin_position(pin, spawn.position);
  pin(spawn.yaw, 0xB1B2, "b2b1");
}

inline void pin_rocket(Pin& pin, Rocket& rocket) {
  pin(rocket.command, 0xC1C2C3C4, "c4c3c2c1");
  pin(rocket.origin, {7, 8, 9}, "0000e040 00000041 00001041");
  pin(rocket.direction, {0.5F, -0.25F, 0.75F}, "0000003f 000080be 0000403f");
  pin(rocket.speed, 1400, "0000af44");
  pin(rocket.age_ticks, 0x01C5, "c501");
}

inline void pin_region(Pin& pin, RegionEdit& region) {
  pin(region.op, EditOp::paint, "02");
  pin_box(pin, region.box);
  pin(region.material, 7, "07");
  pin(region.face, Face::pos_y, "03");
}

inline Node solid_node() { return Node::solid({1, 2, 3, 4, 5, 6}); }
inline Node sloped_node() {
  return Node::deformed({1, 2, 3, 4, -5, -6, -7, -8}, {7, 6, 5, 4, 3, 2});
}
inline const std::string kSolidHex = "01 010203040506";
inline const std::string kSlopedHex = "02 01020304fbfaf9f8 070605040302";

// Holds every type of node.
inline void pin_tree(Pin& pin, Node& node) {
  pin(node, Node::subdivided({{{}, solid_node(), {}, {}, sloped_node(), {}, solid_node()}}),
      "03 00" + kSolidHex + "00 00" + kSlopedHex + "00" + kSolidHex + "00");
}

}  // namespace qek::test
