#include "tests/release1/wire/common_fields.hpp"

namespace qek::test {
namespace {

TEST(Protocol1, ExtendedPacketsThatPlayKeepTheirBytes) {
  pin_to_host<wire::Extend>("10", [](Pin& pin, auto& extend) {
    pin(extend.protocol_version, 0x0102, "0201");
    pin(extend.sim_version, 0x0304, "0403");
    pin(extend.token, "key", "03 6b6579");
    pin(extend.name, "Ann", "03 416e6e");
  });
  pin_to_host<wire::Commands>("11", [](Pin& pin, auto& commands) {
    pin(commands.first_sequence, 0x81828384, "84838281");
    pin.length(commands.commands, 2, "02");
    for (Command& command : commands.commands) {
      pin_aim(pin, command.aim);
      pin(command.buttons, 0x0155, "5501");
    }
  });
  pin_to_host<wire::ConsoleLine>(
      "12", [](Pin& pin, auto& console) { pin(console.line, "god", "03 676f64"); });
  pin_to_host<wire::Play>("13", [](Pin& pin, auto& play) { pin(play.playing, false, "00"); });
  pin_to_host<wire::Play>("13", [](Pin& pin, auto& play) { pin(play.playing, true, "01"); });
  pin_to_host<wire::Ping>("17", [](Pin& pin, auto& ping) {
    pin(ping.client_ms, 0x81828384, "84838281");
    pin(ping.last_round_trip_ms, 0x8586, "8685");
  });
}

TEST(Protocol1, ExtendedPacketsThatAskForMapsKeepTheirBytes) {
  pin_to_host<wire::FetchMap>("15", kNoFields);
  pin_to_host<wire::UploadPiece>("16", [](Pin& pin, auto& piece) {
    pin(piece.map_name, "ab", "02 6162");
    pin(piece.total_bytes, 0x81828384, "84838281");
    pin(piece.offset, 0x05060708, "08070605");
    pin(piece.bytes, {0xF1, 0x00, 0xF3}, "03 f100f3");
  });
  pin_to_host<wire::AskMapList>("18", kNoFields);
}

TEST(Protocol1, ALengthIsAVarint) {
  for (const auto& length : {std::pair{127, "7f"}, {128, "8001"}, {16385, "818001"}}) {
    pin_to_host<wire::ConsoleLine>("12", [&](Pin& pin, auto& console) {
      pin(console.line, std::string(length.first, 'w'),
          length.second + std::string(2 * length.first, '7'));
    });
  }
}

TEST(Protocol1, EachButtonKeepsItsBit) {
  using namespace button;
  for (const auto& held : {std::pair{kForward, "0100"},
                           {kBack, "0200"},
                           {kLeft, "0400"},
                           {kRight, "0800"},
                           {kJump, "1000"},
                           {kFire, "2000"},
                           {kEditing, "4000"},
                           {kCrouch, "8000"},
                           {kSprint, "0001"}}) {
    pin_to_host<wire::Commands>("11 00000000", [&](Pin& pin, auto& commands) {
      pin.length(commands.commands, 1, "01");
      pin_aim(pin, commands.commands[0].aim);
      pin(commands.commands[0].buttons, held.first, held.second);
    });
  }
}

template <class Request>
void pin_request(std::string_view index, auto layout) {
  pin_to_host<wire::Edit>("14", [&](Pin& pin, wire::Edit& edit) {
    pin(edit.sequence, 0x8182, "8281");
    pin(edit.map_serial, 0x83, "83");
    layout(pin, pin.kind<Request>(edit.request, index));
  });
}

TEST(Protocol1, RequestsThatShapeTheWorldKeepTheirBytes) {
  pin_request<RegionEdit>("00", pin_region);
  pin_request<PushCorners>("01", [](Pin& pin, auto& push) {
    pin_box(pin, push.box);
    pin(push.grid, 0x0100, "0001");
    pin(push.top, false, "00");
    pin(push.columns, 0x0C, "0c");
    pin(push.rise, -32, "e0ff");
    pin(push.material, 7, "07");
  });
  pin_request<BuildRamp>("02", [](Pin& pin, auto& ramp) {
    pin_box(pin, ramp.box);
    pin(ramp.uphill, Face::neg_z, "04");
    pin(ramp.material, 7, "07");
  });
  pin_request<Pull>("03", [](Pin& pin, auto& pull) {
    pin_box(pin, pull.layer);
    pin(pull.face, Face::pos_z, "05");
  });
  pin_request<Slide>("04", [](Pin& pin, auto& slide) {
    pin_box(pin, slide.box);
    pin(slide.offset, {2, -4, 6}, "02000000 fcffffff 06000000");
  });
  pin_request<PaintAll>("05", [](Pin& pin, auto& paint) {
    pin_box(pin, paint.box);
    pin(paint.material, 7, "07");
  });
}

TEST(Protocol1, RequestsThatCopyAndTurnKeepTheirBytes) {
  pin_request<Copy>("06", [](Pin& pin, auto& copy) { pin_box(pin, copy.box); });
  pin_request<Paste>("07", [](Pin& pin, auto& paste) {
    pin(paste.min, {2, -4, 6}, "02000000 fcffffff 06000000");
    pin(paste.mirrored, true, "01");
    pin(paste.quarter_turns, 3, "03");
  });
  pin_request<Rotate>("08", [](Pin& pin, auto& rotate) {
    pin_box(pin, rotate.box);
    pin(rotate.quarter_turns, 3, "03");
  });
  pin_request<Mirror>("09", [](Pin& pin, auto& mirror) {
    pin_box(pin, mirror.box);
    pin(mirror.axis, 2, "02");
  });
}

TEST(Protocol1, UndoAndSpawnRequestsKeepTheirBytes) {
  pin_request<Undo>("0a", kNoFields);
  pin_request<Redo>("0b", kNoFields);
  pin_request<AddSpawn>("0c", [](Pin& pin, auto& add) { pin_spawn(pin, add.spawn); });
  pin_request<RemoveSpawn>("0d", [](Pin& pin, auto& gone) { pin_position(pin, gone.position); });
}

TEST(Protocol1, EachOperationAndFaceKeepsItsNumber) {
  for (const auto& op :
       {std::pair{EditOp::carve, "00"}, {EditOp::build, "01"}, {EditOp::paint, "02"}}) {
    pin_request<RegionEdit>("00", [&](Pin& pin, auto& region) {
      pin(region.op, op.first, op.second);
      pin_box(pin, region.box);
      pin(region.material, 7, "07");
      pin(region.face, Face::pos_y, "03");
    });
  }
  for (const auto& face : {std::pair{Face::neg_x, "00"},
                           {Face::pos_x, "01"},
                           {Face::neg_y, "02"},
                           {Face::pos_y, "03"},
                           {Face::neg_z, "04"},
                           {Face::pos_z, "05"}}) {
    pin_request<Pull>("03", [&](Pin& pin, auto& pull) {
      pin_box(pin, pull.layer);
      pin(pull.face, face.first, face.second);
    });
  }
}

}  // namespace
}  // namespace qek::test
