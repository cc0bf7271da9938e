// Packets in both directions: the decoders, and the client under whatever a server sends.

#include "frontends/client/client.hpp"
#include "fuzz/conversation.hpp"
#include "fuzz/rig.hpp"
#include "fuzz/target.hpp"

namespace qek::fuzz {
namespace {

// A decoder may tidy what it reads, so the bytes settle only after one trip.
void require_round_trip(ByteView packet, auto encode, auto decode) {
  const auto decoded = decode(packet);
  if (!decoded) return require_printable(decoded.error());
  const Bytes written = encode(*decoded);
  const auto again = decode(written);
  require(again && encode(*again) == written, "a packet reads back as it was written");
}

Result<wire::ToHost> newest_to_host(ByteView packet) {
  return wire::decode_from(wire::kNewestProtocol, packet);
}

Result<wire::ToClient> newest_to_client(ByteView packet) {
  wire::protocol2::ToClientDecoder decoder;
  const Result<wire::ToClient*> decoded = decoder.decode(packet);
  if (!decoded) return fail(decoded.error());
  if (*decoded == nullptr) return fail("it was skipped");
  return std::move(**decoded);
}

// A decoder that may skip a packet, as one that fails on it.
auto never_skipping(auto decode) {
  return [decode](ByteView packet) {
    return decode(packet).and_then(
        [](auto decoded) -> Result<typename decltype(decoded)::value_type> {
          if (!decoded) return fail("it was skipped");
          return std::move(*decoded);
        });
  };
}

constexpr auto kEncodeFirst = [](const auto& packet) { return wire::encode(packet); };
constexpr auto kEncodeNewest = [](const auto& packet) { return wire::protocol2::encode(packet); };

void run_to_host(ByteView input) {
  require_round_trip(input, kEncodeFirst, wire::decode_to_host);
  require_round_trip(input, kEncodeNewest, newest_to_host);
  require_round_trip(input, kEncodeNewest, wire::decode_racing);
  require_round_trip(input, kEncodeNewest, wire::decode_people);
}

std::vector<Bytes> to_host_seeds() {
  std::vector<Bytes> seeds = sample_added_packets();
  for (const auto& conversation : sample_conversations()) {
    for (const wire::ToHost& packet : conversation) {
      seeds.push_back(kEncodeFirst(packet));
      seeds.push_back(kEncodeNewest(packet));
    }
  }
  return seeds;
}

void run_to_client(ByteView input) {
  client::Client client({.name = "listener"});
  client::Scene scene;
  for (const ByteView packet : split_parts(input)) {
    require_round_trip(packet, kEncodeFirst, wire::decode_to_client);
    require_round_trip(packet, kEncodeNewest, newest_to_client);
    require_round_trip(packet, kEncodeNewest,
                       never_skipping(wire::protocol2::decode_racing_to_client));
    require_round_trip(packet, kEncodeNewest,
                       never_skipping(wire::protocol2::decode_people_to_client));
    if (!client.receive(packet)) continue;
    client.advance(kTickSeconds, {{0, -4000}, button::kForward | button::kFire});
    client.fill_scene(scene);
    require(is_well_formed(client.map()), "the client's map stays well formed");
    require(!client.is_ready() || is_well_formed(client.self(), Hull(kLeastScale)),
            "its player stays well formed");
  }
  for (const Bytes& packet : client.take_outbox()) {
    require(newest_to_host(packet).has_value(), "the client sends only valid packets");
  }
}

// What a real host says in each sample conversation.
std::vector<Bytes> to_client_seeds() {
  std::vector<Bytes> seeds;
  for (const auto& conversation : sample_conversations()) {
    Rig rig(false);
    for (const wire::ToHost& packet : conversation) {
      rig.send(0, encode_sample(packet, wire::kNewestProtocol));
      rig.send(1, wire::encode(wire::Fire{.yaw = 1.57F}));
      rig.tick(2);
    }
    for (const Bytes& packet : sample_added_packets()) rig.send(0, packet);
    rig.tick(4);
    seeds.push_back(join_parts(rig.heard_by(0)));
  }
  // What those conversations never bring about.
  const wire::People people{.sanctions = {{.handle = "#3fa29c", .name = "bob", .reason = "rude"}}};
  const wire::Vote vote{.question = "load duel", .caller = "ann", .yes = 1, .needed = 2};
  seeds.push_back(join_parts({wire::protocol2::encode(wire::PeopleToClient(people)),
                              wire::protocol2::encode(wire::PeopleToClient(vote))}));
  return seeds;
}

}  // namespace

Target to_host_target() { return {"to-host", run_to_host, to_host_seeds}; }
Target to_client_target() { return {"to-client", run_to_client, to_client_seeds}; }

}  // namespace qek::fuzz
