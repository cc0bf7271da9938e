// A stranger's link, once the page has inflated it.

#include "server/records/link.hpp"
#include "fuzz/target.hpp"
#include "replay/runs/lone_run.hpp"
#include "replay/runs/track.hpp"
#include "schemas/map_script.hpp"

namespace qek::fuzz {
namespace {

constexpr ShippedMap kShortLane{"lane", R"(
  rule pvp 0
  spawn 64 16 128 270
  start 32 16 32  90 400 224
  checkpoint 120 16 32  124 400 224
  finish 150 16 32  200 400 224
)"};

void run_link(ByteView input) {
  const Result<records::Linked> linked = records::decode_link(input, {&kShortLane, 1});
  if (!linked) return require_printable(linked.error());
  require(is_well_formed(linked->map), "a link's map is well formed");
  const Result<Bytes> written = records::encode_link(*linked, {&kShortLane, 1});
  require(written && records::decode_link(*written, {&kShortLane, 1}) == linked,
          "a link reads back as it was written");
  if (!linked->run) return;
  Collider collider;
  const auto track = replay::track_of(linked->map, *linked->run, collider);
  require(track.has_value(), "a link's run makes a ghost");
}

std::vector<Bytes> link_seeds() {
  records::Linked linked{"lane", run_map_script(kShortLane.script).value(), "ann"};
  std::vector<Bytes> seeds{records::encode_link(linked, {}).value()};
  linked.run = {.spawn = linked.map.spawns[0]};
  Collider collider;
  replay::LoneRun lone(linked.map, linked.run->spawn, collider);
  while (lone.player().run.phase != RunPhase::finished) {
    const Command ahead{{linked.run->spawn.yaw, -4000}, button::kForward | button::kFire};
    lone.play(linked.run->commands.emplace_back(ahead));
  }
  seeds.push_back(records::encode_link(linked, {}).value());
  seeds.push_back(records::encode_link(linked, {&kShortLane, 1}).value());
  return seeds;
}

}  // namespace

Target link_target() { return {"link", run_link, link_seeds}; }

}  // namespace qek::fuzz
