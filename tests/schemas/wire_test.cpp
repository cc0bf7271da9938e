#include <gmock/gmock.h>

#include <fstream>

#include "packet_samples.hpp"
#include "schemas/cmap.hpp"
#include "schemas/wire/packets.hpp"
#include "tests/support/files.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

template <class Packet>
void check_round_trips(Result<Packet> (*decode)(ByteView)) {
  check_property(300, [&] {
    Packet packet;
    Scrambler().fill(packet);
    Bytes bytes = wire::encode(packet);
    const Packet decoded = value_of(decode(bytes));
    RC_ASSERT(decoded.index() == packet.index());
    RC_ASSERT(wire::encode(decoded) == bytes);
    RC_ASSERT(!decode(ByteView(bytes).first(any_int(0, static_cast<int>(bytes.size()) - 1))));
    bytes.push_back(0);
    RC_ASSERT(!decode(bytes));
  });
}

TEST(Wire, PacketsToTheHostRoundTripAndRefuseAnyOtherLength) {
  check_round_trips(wire::decode_to_host);
}

TEST(Wire, PacketsToAClientRoundTripAndRefuseAnyOtherLength) {
  check_round_trips(wire::decode_to_client);
}

TEST(Wire, BasePacketsToTheHostHaveTheirFixedLayouts) {
  EXPECT_EQ(wire::encode(wire::Hello{"ab"}), from_hex("01 6162 0000000000000000000000000000"));
  EXPECT_EQ(wire::encode(wire::BaseInput{0x0102, 1, -2, 0x51}),
            from_hex("03 0201 0000803f 000000c0 51"));
  EXPECT_EQ(wire::encode(wire::Fire{1, -2, 1}), from_hex("08 0000803f 000000c0 01"));
  EXPECT_EQ(
      wire::encode(wire::EditRegion{{EditOp::paint, {{1, 2, 3}, {4, 5, 1024}}, 7, Face::pos_y}}),
      from_hex("09 02 03 07 0100 0200 0300 0400 0500 0004"));
  EXPECT_EQ(wire::encode(wire::SaveMap{"ab"}), from_hex("0b 02 6162"));
  EXPECT_EQ(wire::encode(wire::LoadMap{"ab"}), from_hex("0c 02 6162"));
  EXPECT_EQ(wire::encode(wire::NewMap{}), from_hex("0e"));
  EXPECT_EQ(wire::encode(wire::ListMaps{}), from_hex("0f"));
}

TEST(Wire, BasePacketsToAClientHaveTheirFixedLayouts) {
  EXPECT_EQ(wire::encode(wire::YourId{9}), from_hex("01 09"));
  EXPECT_EQ(wire::encode(wire::BaseState{{{3, {1, 0, 0}, {0, 0, -2}, 1, 255}}}),
            from_hex("02 01 03 0000803f 00000000 00000000 00000000 00000000 000000c0 0000803f ff"));
  EXPECT_EQ(wire::encode(wire::SpawnRocket{4, 3, {1, 0, 0}, {0, 0, -2}}),
            from_hex("04 04 03 0000803f 00000000 00000000 00000000 00000000 000000c0"));
  EXPECT_EQ(wire::encode(wire::Explode{4, {0, 1, 0}}),
            from_hex("05 04 00000000 0000803f 00000000"));
  EXPECT_EQ(wire::encode(wire::Damage{2, -1}), from_hex("06 02 ff"));
  EXPECT_EQ(wire::encode(wire::Obituary{5, 6}), from_hex("07 05 06"));
  EXPECT_EQ(wire::encode(wire::MapFull{}).size(), 1U + 32 + 1);
  EXPECT_EQ(wire::encode(wire::ConsoleMessage{"ab"}), from_hex("0d 0200 6162"));
}

TEST(Wire, ReadsAndRewritesTheOriginalServersPackets) {
  const auto path = original_data("original-packets.txt");
  if (!path) GTEST_SKIP() << "the original's packets are not here";
  std::vector<wire::ToClient> packets;
  std::ifstream file(*path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("hex: ")) continue;
    const Bytes bytes = from_hex(line.substr(5));
    packets.push_back(value_of(wire::decode_to_client(bytes)));
    EXPECT_EQ(wire::encode(packets.back()), bytes) << line;
  }
  ASSERT_EQ(packets.size(), 13U);
  const wire::StateRecord& second = std::get<wire::BaseState>(packets[1]).players.at(1);
  EXPECT_FLOAT_EQ(second.velocity.z, -245.723114F);
  EXPECT_EQ(second.yaw, 0.5F);
  EXPECT_EQ(std::get<wire::Damage>(packets[4]).health_change, -19);
  EXPECT_EQ(std::get<wire::ConsoleMessage>(packets[8]).text, "maps: default, test");
}

TEST(Wire, SaysWhatIsWrongWithABadPacket) {
  const auto error = [](const std::string& hex) {
    return error_of(wire::decode_to_host(from_hex(hex)));
  };
  EXPECT_EQ(error(""), "malformed packet: it is empty");
  EXPECT_EQ(error("7f"), "unknown packet type 0x7f");
  EXPECT_EQ(error("03 0100"), "malformed packet 0x03 of 3 bytes: it is too short");
  EXPECT_THAT(error("08 0000807f 00000000 00"), testing::EndsWith("a number is not finite"));
  EXPECT_THAT(error("03 0000 00000000 0000c07f 00"), testing::EndsWith("a number is not finite"));
  EXPECT_THAT(error("14 0100 00 ee"), testing::EndsWith("an unknown kind of value"));
  EXPECT_THAT(error("11 01000000 ffffff7f"), testing::EndsWith("it is too short"));
}

TEST(Wire, DecodingOverEarlierPacketsLeavesNothingOfThem) {
  wire::ToClientDecoder decoder;
  check_property(300, [&] {
    wire::ToClient packet;
    Scrambler().fill(packet);
    const Bytes bytes = wire::encode(packet);
    RC_ASSERT(!decoder.decode(ByteView(bytes).first(bytes.size() / 2)));
    RC_ASSERT(wire::encode(*value_of(decoder.decode(bytes))) == bytes);
  });
}

Result<Node> unpacked(ByteView packet) {
  return wire::decode_to_client(packet).map(
      [](const wire::ToClient& map) { return std::get<wire::MapPacked>(map).world; });
}

TEST(Wire, APackedWorldIsTheSameWorldInNoMoreBytes) {
  check_property(100, [&] {
    const Node world = any_edited_map().world;
    const Bytes packet = wire::encode(wire::MapPacked{world});
    RC_ASSERT(encode_cmap(value_of(unpacked(packet))) == encode_cmap(world));
    RC_ASSERT(packet.size() <= 1 + world.cmap_bytes());
  });
}

TEST(Wire, APackedWorldTellsApartSlopesThatHaveOneHash) {
  const Node one = Node::deformed({0, 0, 0, 0, -128, -102, -102, -128}, {0, 0, 0, 1, 0, 0});
  const Node other = Node::deformed({0, 0, 0, 0, -128, -128, -112, -128}, {6, 6, 0, 1, 6, 6});
  ASSERT_EQ(one.hash(), other.hash());
  const Node world =
      Node::subdivided({one, other, Node::subdivided({one}), Node::subdivided({other}), one});
  EXPECT_EQ(encode_cmap(value_of(unpacked(wire::encode(wire::MapPacked{world})))),
            encode_cmap(world));
}

TEST(Wire, APackedWorldCountsBackToTheNodesThatItRepeats) {
  const Node first = Node::solid(all_faces(1));
  const Node second = Node::solid(all_faces(2));
  const Node pair = Node::subdivided({first, second});
  EXPECT_EQ(wire::encode(wire::MapPacked{Node::subdivided({pair, first, {}, pair, second})}),
            from_hex("2a 03  03 01010101010101 01020202020202 000000000000  06 00 04 05 000000"));
}

TEST(Wire, RefusesAPackedWorldThatNoCmapCouldHold) {
  // Each level is the one below, and then `rest`.
  const auto nested = [](int levels, const std::string& rest) {
    std::string hex = "01000000000000";
    for (int level = 0; level < levels; ++level)
      hex = "03" + hex + (level == 0 ? "00000000000000" : rest);
    return hex;
  };
  const auto error = [](const std::string& hex) {
    return error_of(unpacked(from_hex("2a" + hex)));
  };
  EXPECT_THAT(error("04"), testing::EndsWith("it repeats a node that it never gave"));
  EXPECT_THAT(error(nested(9, "04040404040404")), testing::EndsWith("larger than 32 MiB"));
  EXPECT_THAT(error(nested(10, "00000000000000")), testing::EndsWith("divides a 2-unit cell"));
  const std::string deepest_child = nested(8, "00000000000000");
  EXPECT_TRUE(unpacked(from_hex("2a 03" + deepest_child + "04 000000000000")));
  EXPECT_THAT(error("03" + deepest_child + "03 04 00000000000000 000000000000"),
              testing::EndsWith("divides a 2-unit cell"));
}

TEST(Wire, SendsASmallEditInUnder64Bytes) {
  EXPECT_EQ(wire::encode(wire::MapChanged{1, 1, block_edit(0), 0}).size(), 40U);
}

}  // namespace
}  // namespace qek::test
