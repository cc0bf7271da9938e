#include <gmock/gmock.h>

#include "schemas/map_script.hpp"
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

// The link throws at any byte that protocol 1 lacks.
TEST(Protocols, TheFirstIsSentOnlyWhatItKnowsOnACourseAtQuarterScale) {
  SimulatedMatch match(run_map_script(R"(
    rule scale 0.25
    spawn 4 16 60
    start 0 16 56  8 30 64
    teleport 0 16 40  8 30 42  4 16 30 0
    pad 0 16 16  8 18 20  4 16 4)")
                           .value());
  FirstProtocolLink old;
  match.host.connect(old, "192.0.2.9");
  match.host.receive(old, wire::encode(wire::Extend{.sim_version = 1, .name = "old"}));
  match.host.receive(old, wire::encode(wire::Play{}));
  SimulatedClient& fresh = match.join("fresh");
  for (uint32_t sequence = 1; sequence < 120; ++sequence) {
    match.host.receive(old, wire::encode(wire::Commands{sequence, {{{}, button::kForward}}}));
    match.run(kTickSeconds);
  }
  const Player& own = old.last<wire::OwnState>().player;
  EXPECT_LT(match.host.state().find_player(own.id)->body.position.z, 14);
  EXPECT_TRUE(is_well_formed(own));

  fresh.client.edit(AddZone{{ZoneKind::reset, {{500, 0, 0}, {502, 2, 2}}}});
  match.ask(fresh, "title New");
  match.ask(fresh, "rule scale 0.5");
  match.host.receive(old, wire::encode(wire::Edit{1, 0, block_edit(0)}));
  match.host.receive(old, wire::encode(wire::Edit{2, 0, RemoveZone{}}));
  match.run(0.2);
  EXPECT_EQ(old.last<wire::MapChanged>().world_hash, fresh.client.map().world.hash());
  EXPECT_THAT(old.last<wire::Notice>().text, testing::HasSubstr("unknown kind"));
  for (const wire::ToClient& packet : old.packets) {
    if (const auto* changed = std::get_if<wire::MapChanged>(&packet)) {
      EXPECT_EQ(changed->change, MapChange(block_edit(0)));
    }
  }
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
