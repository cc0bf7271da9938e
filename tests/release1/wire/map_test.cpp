#include "tests/release1/wire/common_fields.hpp"

namespace qek::test {
namespace {

void pin_rules(Pin& pin, Rules& rules) {
  pin(rules.move_speed, 32, "00000042");
  pin(rules.ground_accel, 33, "00000442");
  pin(rules.air_accel, 34, "00000842");
  pin(rules.friction, 35, "00000c42");
  pin(rules.stop_speed, 36, "00001042");
  pin(rules.gravity, 37, "00001442");
  pin(rules.jump_speed, 38, "00001842");
  pin(rules.air_wish_speed, 39, "00001c42");
  pin(rules.max_speed, 40, "00002042");
  pin(rules.rocket_speed, 41, "00002442");
  pin(rules.rocket_radius, 42, "00002842");
  pin(rules.rocket_force, 43, "00002c42");
  pin(rules.self_knockback, 1.5F, "0000c03f");
  pin(rules.splash_damage, 45, "00003442");
  pin(rules.direct_bonus, 46, "00003842");
  pin(rules.fire_interval, 47, "00003c42");
  pin(rules.respawn_delay, 48, "00004042");
  pin(rules.spawn_protection, 49, "00004442");
  pin(rules.frag_limit, 50, "00004842");
  pin(rules.time_limit, 51, "00004c42");
}

TEST(Protocol1, MapInfoKeepsItsBytes) {
  pin_to_client<wire::MapInfo>("24", [](Pin& pin, auto& info) {
    pin(info.serial, 0x83, "83");
    pin(info.name, "ab", "02 6162");
    pin(info.world_hash, 0xF1F2F3F4F5F6F7F8, "f8f7f6f5f4f3f2f1");
    pin.length(info.spawns, 2, "02");
    for (SpawnPoint& spawn : info.spawns) pin_spawn(pin, spawn);
    pin_rules(pin, info.rules);
    pin(info.bots, 5, "05");
  });
}

template <class Change>
void pin_change(std::string_view index, auto layout) {
  pin_to_client<wire::MapChanged>("25", [&](Pin& pin, wire::MapChanged& changed) {
    pin(changed.author, 9, "09");
    pin(changed.sequence, 0x8182, "8281");
    layout(pin, pin.kind<Change>(changed.change, index));
    pin(changed.world_hash, 0xF1F2F3F4F5F6F7F8, "f8f7f6f5f4f3f2f1");
  });
}

TEST(Protocol1, EachKindOfChangeKeepsItsBytes) {
  pin_change<RegionEdit>("00", pin_region);
  pin_change<Patch>("01", [](Pin& pin, auto& patch) {
    pin.length(patch.cubes, 2, "02");
    for (PatchCube& cube : patch.cubes) {
      pin(cube.cube.min, {32, 64, 512}, "20000000 40000000 00020000");
      pin(cube.cube.size, 16, "10000000");
      pin_tree(pin, cube.node);
    }
  });
  pin_change<SetRule>("02", [](Pin& pin, auto& set) {
    pin(set.rule, 5, "05");
    pin(set.value, 1.5F, "0000c03f");
  });
  pin_change<SetSpawns>("03", [](Pin& pin, auto& set) {
    pin.length(set.spawns, 2, "02");
    for (SpawnPoint& spawn : set.spawns) pin_spawn(pin, spawn);
  });
}

TEST(Protocol1, EachRuleKeepsItsIndex) {
  int index = 0;
  for (const char* name :
       {"move_speed",    "ground_accel",  "air_accel",        "friction",      "stop_speed",
        "gravity",       "jump_speed",    "air_wish_speed",   "max_speed",     "rocket_speed",
        "rocket_radius", "rocket_force",  "self_knockback",   "splash_damage", "direct_bonus",
        "fire_interval", "respawn_delay", "spawn_protection", "frag_limit",    "time_limit"}) {
    EXPECT_EQ(find_rule(name), index++) << name;
  }
}

TEST(Protocol1, APackedMapKeepsItsBytes) {
  pin_to_client<wire::MapPacked>("2a", [](Pin& pin, auto& map) {
    const Node pair = Node::subdivided({solid_node(), sloped_node()});
    pin(map.world, Node::subdivided({pair, solid_node(), {}, pair, sloped_node()}),
        "03 03" + kSolidHex + kSlopedHex + "000000000000  06 00 04 05 000000");
  });
}

}  // namespace
}  // namespace qek::test
