#include "schemas/wire/protocol2.hpp"

#include <gmock/gmock.h>

#include "packet_samples.hpp"
#include "schemas/wire/protocol2_layout.hpp"
#include "schemas/wire/versions.hpp"
#include "tests/support/results.hpp"

namespace qek::test {
namespace {

namespace protocol2 = wire::protocol2;
using testing::EndsWith;

struct Forgetful {
  int carried = 0;
  std::string forgotten;
  static auto parts(auto& p) { return std::tie(p.carried); }
};
static_assert(!protocol2::carries_every_member<Forgetful>());

std::optional<wire::ToClient> read_as_client(const std::string& hex) {
  protocol2::ToClientDecoder decoder;
  const wire::ToClient* packet = value_of(decoder.decode(from_hex(hex)));
  return packet != nullptr ? std::optional(*packet) : std::nullopt;
}

// Protocol 1's bytes are pinned, so they tell whether two packets are the same.
TEST(Protocol2, CarriesToTheHostAllThatProtocol1Does) {
  check_property(300, [] {
    wire::ToHost packet;
    Scrambler().fill(packet);
    const Bytes bytes = protocol2::encode(packet);
    RC_ASSERT(wire::encode(*value_of(protocol2::decode_to_host(bytes))) == wire::encode(packet));
    const int shorter = any_int(0, static_cast<int>(bytes.size()) - 1);
    RC_ASSERT(!protocol2::decode_to_host(ByteView(bytes).first(shorter)));
  });
}

TEST(Protocol2, CarriesToAClientAllThatProtocol1DoesWhateverCameBefore) {
  protocol2::ToClientDecoder decoder;
  check_property(300, [&] {
    wire::ToClient packet;
    Scrambler().fill(packet);
    const Bytes bytes = protocol2::encode(packet);
    RC_ASSERT(
        !decoder.decode(ByteView(bytes).first(any_int(0, static_cast<int>(bytes.size()) - 1))));
    RC_ASSERT(wire::encode(*value_of(decoder.decode(bytes))) == wire::encode(packet));
  });
}

TEST(Protocol2, PutsALengthBeforeEachRecordButNotBeforeAnAim) {
  EXPECT_EQ(protocol2::encode(wire::Commands{7, {{{1, 2}, 3}, {{4, 5}, 6}}}),
            from_hex("11 07000000 02  06 0100 0200 0300  06 0400 0500 0600"));
  EXPECT_EQ(protocol2::encode(wire::Snapshot{9, {{1, 2, 3, 4, {5, 6}, 7}}, {{1, Killed{2, 3}}}}),
            from_hex("21 09000000  01 0d 01 0200 0300 0400 0500 0600 0700  01 05 01 04 02 02 03"));
}

template <class Packets>
void expect_racing_bytes(const Packets& packet, const std::string& hex, auto decode) {
  const Bytes bytes = from_hex(hex);
  EXPECT_EQ(protocol2::encode(packet), bytes);
  EXPECT_EQ(protocol2::encode(value_of(decode(bytes))), bytes);
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(decode(ByteView(bytes).first(size)));
}

TEST(Protocol2, PinsTheBytesOfTimeTrials) {
  const auto to_host = [](const wire::RacingToHost& packet, const std::string& hex) {
    expect_racing_bytes(packet, hex, wire::decode_racing);
  };
  const auto to_client = [](const wire::RacingToClient& packet, const std::string& hex) {
    expect_racing_bytes(packet, hex, [](ByteView bytes) {
      return protocol2::decode_racing_to_client(bytes).map([](auto read) { return read.value(); });
    });
  };
  to_host(wire::FetchRun{7}, "31 0700000000000000");
  to_host(wire::Watch{7}, "32 07");
  to_client(wire::Board{"a", 1, {{2, 3, "b", 4, true}}, {{"c", 5}}},
            "40 0161 0100  01 11 0200000000000000 0300 0162 04000000 01  01 06 0163 05000000");
  to_client(wire::RunData{1, "a", {2, 3}, "b"}, "41 0100000000000000 0161 020203 0162");
  to_client(wire::RunResult{1, 2, "a"}, "42 01000000 0200 0161");
  to_client(wire::Watched{1, 2, 3, RunPhase::running, 4, 5},
            "43 01000000 02 0300 01 04000000 0500");

  const wire::Practise practise{9, {.body = {{1, 2, 3}, {4, 5, 6}}, .aim = {7, 8}}};
  const auto read = value_of(wire::decode_racing(protocol2::encode(wire::RacingToHost(practise))));
  EXPECT_EQ(std::get<wire::Practise>(read).savepoint, practise.savepoint);
}

TEST(Protocol2, LeavesBasePacketsExtendAndConsoleLinesAsTheyWere) {
  for (const wire::ToHost& packet :
       std::vector<wire::ToHost>{wire::Hello{"a"}, wire::BaseInput{1, 2, 3, 4},
                                 wire::Extend{2, 1, "token", "name"}, wire::ConsoleLine{"maps"}}) {
    EXPECT_EQ(protocol2::encode(packet), wire::encode(packet));
  }
  for (const wire::ToClient& packet :
       std::vector<wire::ToClient>{wire::YourId{1}, wire::BaseState{{{3}}}, wire::MapFull{},
                                   wire::MapPacked{}, wire::ConsoleMessage{"a"}}) {
    EXPECT_EQ(protocol2::encode(packet), wire::encode(packet));
  }
}

TEST(Protocol2, SkipsTheFieldsAndEventsOfALaterRelease) {
  const auto later = read_as_client(
      "21 09000000"
      "01  0f 01 0200 0300 0400 0500 0600 0700 aaaa"  // a player with a new field
      "03  06 00 c8 03 bbbbbb"                        // a new kind of event
      "    07 01 04 03 02 03 cc dd"                   // new fields inside an event and after it
      "    04 00 07 01 05"
      "eeee");  // a new field of the packet
  EXPECT_EQ(wire::encode(later.value()),
            wire::encode(
                wire::Snapshot{9, {{1, 2, 3, 4, {5, 6}, 7}}, {{1, Killed{2, 3}}, {0, Jumped{5}}}}));
}

TEST(Protocol2, GivesTheRulesThatAnEarlierReleaseLackedTheirDefaults) {
  const auto with_rules = [](const std::string& record) {
    return from_hex("24 00 00 0000000000000000 00 " + record + " 00 00 00 00");
  };
  protocol2::ToClientDecoder decoder;
  ASSERT_TRUE(decoder.decode(with_rules("08 0000a040 0000c040")));

  Rules expected;
  expected.*kRules[0].member = 7;
  const wire::ToClient* packet = value_of(decoder.decode(with_rules("04 0000e040")));
  EXPECT_EQ(std::get<wire::MapInfo>(*packet).rules, expected);
  EXPECT_FALSE(decoder.decode(with_rules("06 0000e040 0000")));
}

TEST(Protocol2, SkipsAPacketOfAnUnknownTypeOrWithAnUnknownChange) {
  EXPECT_FALSE(read_as_client("7f 010203"));
  EXPECT_FALSE(read_as_client("25 01 0100 c8 02 aaaa 0000000000000000"));
  EXPECT_FALSE(value_of(protocol2::decode_to_host(from_hex("14 0100 00 c8 00"))));
  EXPECT_EQ(error_of(wire::decode_from(wire::Protocol::v2, from_hex("7f"))),
            "skipped packet 0x7f: it is unknown to this server");
}

TEST(Protocol2, SaysWhatIsWrongWithABadPacket) {
  const auto error = [](const std::string& hex) {
    return error_of(protocol2::decode_to_host(from_hex(hex)));
  };
  EXPECT_EQ(error(""), "malformed packet: it is empty");
  EXPECT_THAT(error("11 01000000 ffffff7f"), EndsWith("it is too short"));
  EXPECT_THAT(error("11 01000000 01 04 0100 0200 0300"), EndsWith("it is too short"));
  EXPECT_THAT(error("11 01000000 01 07 0100 0200 0300"), EndsWith("it is too short"));
  EXPECT_THAT(error("14 0100 00 0d 0c 0000807f 00000000 00000000"), EndsWith("is not finite"));
}

TEST(Protocol2, ABroadcastIsEncodedOnceForEachProtocol) {
  const wire::Roster roster{.players = {{1, "Ann"}}};
  wire::Broadcast broadcast(roster);
  const SharedBytes first = broadcast.bytes_for(wire::Protocol::v1);
  EXPECT_EQ(*first, wire::encode(roster));
  EXPECT_EQ(*broadcast.bytes_for(wire::Protocol::v2), protocol2::encode(roster));
  EXPECT_EQ(broadcast.bytes_for(wire::Protocol::v1), first);
}

}  // namespace
}  // namespace qek::test
