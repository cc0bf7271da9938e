#include <gmock/gmock.h>

#include "maps/shipped.hpp"
#include "schemas/wire/protocol2.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

TEST(Client, TimesPingsBetweenItsFrames) {
  SimulatedMatch match;
  const SimulatedClient& slow = match.join("slow", {.round_trip_ms = 90, .frames_per_second = 20});
  match.run(3);
  // Each way is rounded up to the network's next slice of 2 ms.
  EXPECT_THAT(slow.client.stats().ping_ms, testing::AllOf(testing::Ge(90), testing::Le(95)));
}

TEST(Client, RefusesAnImpossibleMapAndDoesNotAskForItAgain) {
  client::Client client({});
  client.take_outbox();
  Map map;
  map.rules.scale = 0;
  const Bytes info = wire::protocol2::encode(wire::ToClient(wire::info_of(1, "broken", map)));
  const Result<> received = client.receive(info);
  ASSERT_FALSE(received);
  EXPECT_THAT(received.error(), testing::HasSubstr("impossible settings"));
  EXPECT_THAT(client.take_outbox(), testing::IsEmpty());
}

TEST(Client, SaysWhatALostConnectionWouldLeaveUnfinished) {
  SimulatedMatch match;
  client::Client& client = match.join("mapper").client;
  EXPECT_EQ(client.describe_unfinished(), "");
  client.edit(block_edit(0));
  client.edit(block_edit(1));
  EXPECT_THAT(client.describe_unfinished(), testing::HasSubstr("2 edits unconfirmed"));
  match.run(0.5);
  EXPECT_EQ(client.describe_unfinished(), "");
  client.upload_map("large", Bytes(100000, '\n'));
  EXPECT_THAT(client.describe_unfinished(), testing::HasSubstr("before the map was uploaded"));
}

// The default arena is encoded within the tick, and spire by the map encoder.
TEST(Client, GetsEachMapInTheFormThatItAskedFor) {
  SimulatedMatch match(build_shipped_map("default").value());
  SimulatedClient& packed = match.connect("packed", {.map_form = wire::MapForm::packed});
  SimulatedClient& full = match.connect("full");
  for (const std::string name : {"default", "spire"}) {
    const Node world = build_shipped_map(name).value().world;
    const uint64_t packed_before = packed.client.stats().bytes_down;
    const uint64_t full_before = full.client.stats().bytes_down;
    if (name == "spire") full.client.run_on_host("load spire");
    ASSERT_TRUE(match.run_until(
        [&] { return packed.client.map().world == world && full.client.map().world == world; }));
    EXPECT_LT(packed.client.stats().bytes_down - packed_before, world.cmap_bytes() / 4) << name;
    EXPECT_GT(full.client.stats().bytes_down - full_before, world.cmap_bytes()) << name;
  }
}

}  // namespace
}  // namespace qek::test
