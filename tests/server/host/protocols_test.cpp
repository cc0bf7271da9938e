#include <gmock/gmock.h>

#include "schemas/wire/versions.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

// Keeps what it is sent, read as protocol 1.
struct FirstProtocolLink : host::Link {
  std::vector<wire::ToClient> packets;
  std::string closed_because;

  void send(SharedBytes packet) override {
    packets.push_back(wire::decode_to_client(*packet).value());
  }
  void close(host::CloseCode /*code*/, std::string_view reason) override {
    closed_because = reason;
  }
  size_t queued_bytes() const override { return 0; }

  template <class Packet>
  const Packet& last() const {
    const auto found = std::find_if(packets.rbegin(), packets.rend(), [](const auto& packet) {
      return std::holds_alternative<Packet>(packet);
    });
    if (found == packets.rend()) throw std::runtime_error("no such packet came");
    return std::get<Packet>(*found);
  }
};

TEST(Protocols, ClientsOfEachSeeOneAnothersEditsAndPlayers) {
  SimulatedMatch match;
  FirstProtocolLink old;
  match.host.connect(old, "192.0.2.9");
  match.host.receive(old, wire::encode(wire::Extend{.name = "old"}));
  SimulatedClient& fresh = match.join("fresh");

  match.host.receive(old, wire::encode(wire::Edit{1, 0, block_edit(0)}));
  match.run(0.1);
  fresh.client.edit(block_edit(1));
  match.run(0.2);

  const Map both = with_change(with_change({}, block_edit(0)), block_edit(1));
  EXPECT_EQ(fresh.client.map(), both);
  EXPECT_EQ(fresh.client.find_in_roster(old.last<wire::YourId>().id)->name, "old");
  EXPECT_EQ(old.last<wire::MapChanged>().change, MapChange(block_edit(1)));
  EXPECT_EQ(old.last<wire::MapChanged>().world_hash, both.world.hash());
  EXPECT_EQ(old.last<wire::Snapshot>().players.at(0).id, fresh.client.id());
}

TEST(Protocols, AnyOtherIsRefusedWithThoseThatTheHostSpeaks) {
  for (const uint16_t version : {0, 3, 257}) {
    SimulatedMatch match;
    FirstProtocolLink link;
    match.host.connect(link, "192.0.2.9");
    match.host.receive(link, wire::encode(wire::Extend{version}));
    EXPECT_THAT(link.closed_because, testing::HasSubstr("speaks protocols 1 to 2"));
  }
}

TEST(Protocols, AClientPassesOverAPacketFromALaterRelease) {
  SimulatedMatch match;
  SimulatedClient& fresh = match.join("fresh");
  EXPECT_TRUE(fresh.client.receive(Bytes{0x7F, 1, 2, 3}));
  EXPECT_TRUE(fresh.client.take_notices().empty());
}

}  // namespace
}  // namespace qek::test
