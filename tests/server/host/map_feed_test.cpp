#include <gtest/gtest.h>

#include "tests/support/simulated_match.hpp"
#include "tests/support/slopes.hpp"

namespace qek::test {
namespace {

struct RawLink : host::Link {
  std::vector<Bytes> packets;

  void send(SharedBytes packet) override { packets.push_back(*packet); }
  void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {}
  size_t queued_bytes() const override { return 0; }
};

TEST(MapFeed, AnEditBetweenSlopesWithOneHashReachesBaseClientsAndNewcomers) {
  const Cube changed{{64, 512, 64}, 64};
  const Cube copied{{256, 512, 64}, 64};
  const auto world_with = [&](const Node& slope) {
    return edited(Node(), Patch{{{changed, slope}, {copied, high_slope()}}});
  };
  SimulatedMatch match({.world = world_with(low_slope())});
  RawLink base;
  match.host.connect(base, "192.0.2.9");
  match.host.receive(base, wire::encode(wire::Hello{"base"}));
  SimulatedClient& editor = match.join("editor");
  editor.client.edit(Copy{copied.box()});
  editor.client.edit(Paste{changed.min});
  match.run(0.5);

  const Node wanted = world_with(high_slope());
  ASSERT_TRUE(match.host.state().map.world == wanted);
  EXPECT_EQ(std::count(base.packets.begin(), base.packets.end(),
                       wire::encode_world(wanted, wire::MapForm::full)),
            1);
  EXPECT_TRUE(match.join("newcomer").client.map().world == wanted);
}

}  // namespace
}  // namespace qek::test
