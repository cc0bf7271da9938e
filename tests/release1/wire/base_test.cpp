#include "tests/release1/wire/common_fields.hpp"

namespace qek::test {
namespace {

TEST(Protocol1, BasePacketsThatPlayKeepTheirBytes) {
  pin_to_host<wire::Hello>("01", [](Pin& pin, auto& hello) {
    pin(hello.name, "Ann", "416e6e 00000000000000000000000000");
  });
  pin_to_host<wire::Hello>("01", [](Pin& pin, auto& hello) {
    pin(hello.name, "0123456789:;<=>?", "303132333435363738393a3b3c3d3e3f");
  });
  pin_to_host<wire::BaseInput>("03", [](Pin& pin, auto& input) {
    pin(input.sequence, 0x8182, "8281");
    pin(input.yaw, 1.5F, "0000c03f");
    pin(input.pitch, -0.5F, "000000bf");
    pin(input.keys, button::kForward | button::kJump | wire::kBaseKeyGod, "91");
  });
  pin_to_host<wire::Fire>("08", [](Pin& pin, auto& fire) {
    pin(fire.yaw, 1.5F, "0000c03f");
    pin(fire.pitch, -0.5F, "000000bf");
    pin(fire.crouch, 1, "01");
  });
}

TEST(Protocol1, BasePacketsThatEditKeepTheirBytes) {
  pin_to_host<wire::EditRegion>("09", [](Pin& pin, auto& region) {
    pin(region.edit.op, EditOp::paint, "02");
    pin(region.edit.face, Face::pos_y, "03");
    pin(region.edit.material, 7, "07");
    pin(region.edit.box.min, {16, 32, 48}, "1000 2000 3000");
    pin(region.edit.box.max, {64, 80, 1024}, "4000 5000 0004");
  });
  pin_to_host<wire::SaveMap>("0b", [](Pin& pin, auto& save) { pin(save.name, "ab", "02 6162"); });
  pin_to_host<wire::LoadMap>("0c", [](Pin& pin, auto& load) { pin(load.name, "cd", "02 6364"); });
  pin_to_host<wire::NewMap>("0e", kNoFields);
  pin_to_host<wire::ListMaps>("0f", kNoFields);
}

TEST(Protocol1, BasePacketsAboutPlayersKeepTheirBytes) {
  pin_to_client<wire::YourId>("01", [](Pin& pin, auto& your) { pin(your.id, 9, "09"); });
  pin_to_client<wire::BaseState>("02", [](Pin& pin, auto& state) {
    pin.length(state.players, 2, "02");
    for (wire::StateRecord& record : state.players) {
      pin(record.id, 9, "09");
      pin_position(pin, record.position);
      pin_velocity(pin, record.velocity);
      pin(record.yaw, 1.5F, "0000c03f");
      pin(record.health, 200, "c8");
    }
  });
  pin_to_client<wire::Damage>("06", [](Pin& pin, auto& damage) {
    pin(damage.player, 9, "09");
    pin(damage.health_change, -19, "ed");
  });
  pin_to_client<wire::Obituary>("07", [](Pin& pin, auto& obituary) {
    pin(obituary.killer, 9, "09");
    pin(obituary.victim, 10, "0a");
  });
}

TEST(Protocol1, BasePacketsAboutRocketsKeepTheirBytes) {
  pin_to_client<wire::SpawnRocket>("04", [](Pin& pin, auto& spawn) {
    pin(spawn.rocket, 200, "c8");
    pin(spawn.owner, 9, "09");
    pin_position(pin, spawn.position);
    pin_velocity(pin, spawn.velocity);
  });
  pin_to_client<wire::Explode>("05", [](Pin& pin, auto& explode) {
    pin(explode.rocket, 200, "c8");
    pin_position(pin, explode.position);
  });
}

TEST(Protocol1, TheBaseMapAndConsolePacketsKeepTheirBytes) {
  pin_to_client<wire::MapFull>("0a", [](Pin& pin, auto& map) {
    pin.bytes("434d4150 0200 0a 00000000000000000000000000000000000000000000000000");
    pin_tree(pin, map.world);
  });
  pin_to_client<wire::ConsoleMessage>(
      "0d", [](Pin& pin, auto& message) { pin(message.text, "hi", "0200 6869"); });
}

}  // namespace
}  // namespace qek::test
