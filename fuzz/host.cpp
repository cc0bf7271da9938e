// Hosts in rooms that open, sleep and close, under any sequence of packets, ticks and lost
// connections from several clients.
//
// The first byte says whether there is a password, and whether anyone may create rooms. Each part
// after it is a step: a byte with the seat and the ticks to run afterwards, then that seat's
// packet, or one byte for something that happens, or nothing to disconnect it.

#include "fuzz/conversation.hpp"
#include "fuzz/rig.hpp"
#include "fuzz/target.hpp"

namespace qek::fuzz {
namespace {

// Enough for a stall, a respawn and a second chunk of the recording.
constexpr int kTickBudget = 150;

// No packet has these types.
constexpr uint8_t kGoToRoom = 0xE0;  // and the next few, for each of Rig::kRooms
constexpr uint8_t kMinutePasses = kGoToRoom + Rig::kRooms.size();
constexpr uint8_t kMonthPasses = kMinutePasses + 1;
constexpr uint8_t kStoreFails = kMonthPasses + 1;
constexpr uint8_t kStoreRecovers = kStoreFails + 1;

void take_step(Rig& rig, int seat, ByteView step) {
  if (step.empty()) return rig.disconnect(seat);
  if (step.size() > 1 || step[0] < kGoToRoom || step[0] > kStoreRecovers)
    return rig.send(seat, step);
  switch (step[0]) {
    case kMinutePasses: return rig.pass_time(60);
    case kMonthPasses: return rig.pass_time(31 * 24 * 60 * 60);
    case kStoreFails: return rig.set_store_failing(true);
    case kStoreRecovers: return rig.set_store_failing(false);
    default: return rig.move(seat, Rig::kRooms[step[0] - kGoToRoom]);
  }
}

void run_host(ByteView input) {
  if (input.empty()) return;
  Rig rig((input[0] & 1) != 0, (input[0] & 2) == 0);
  int ticks_left = kTickBudget;
  for (const ByteView step : split_parts(input.subspan(1))) {
    take_step(rig, step[0] % Rig::kSeats, step.subspan(1));
    const int ticks = std::min(step[0] / Rig::kSeats, ticks_left);
    rig.tick(ticks);
    ticks_left -= ticks;
  }
  rig.tick(2);
  rig.shut_down();
}

Bytes step_of(int seat, const wire::ToHost& packet, wire::Protocol protocol) {
  Bytes step{static_cast<uint8_t>(seat + Rig::kSeats)};
  append_bytes(step, encode_sample(packet, protocol));
  return step;
}

Bytes step_of(int seat, int happening) {
  return {static_cast<uint8_t>(seat + 2 * Rig::kSeats), static_cast<uint8_t>(happening)};
}

// Three people in rooms, each story from the same beginning: ann has created and edited the room
// "a", bob has followed her, and cy is in the main room.
std::vector<std::vector<Bytes>> room_stories() {
  const auto sends = [](int seat, const wire::ToHost& packet) {
    return step_of(seat, packet, wire::kNewestProtocol);
  };
  const auto comes = [&](int seat) {
    const std::string name = std::array{"ann", "bob", "cy"}[seat];
    return sends(seat, wire::Extend{.token = "token of " + name, .name = name});
  };
  const auto says = [&](int seat, std::string line) {
    return sends(seat, wire::ConsoleLine{std::move(line)});
  };
  const auto goes = [](int seat, int room) { return step_of(seat, kGoToRoom + room); };
  const Bytes login = says(2, concat("login ", kSamplePassword));
  const Bytes minute = step_of(0, kMinutePasses);
  const Bytes month = step_of(0, kMonthPasses);
  const Bytes edit =
      sends(0, wire::Edit{1, 0, RegionEdit{EditOp::build, {{0, 64, 0}, {8, 72, 8}}}});

  std::vector<std::vector<Bytes>> stories{
      {goes(0, 0), goes(1, 0), minute, minute, goes(0, 1), comes(0), says(0, "room")},
      {goes(0, 0), goes(1, 0), minute, month, month, month, goes(1, 1), comes(1)},
      {goes(0, 2), comes(0), goes(1, 3), comes(1), goes(2, 1), comes(2), minute, comes(2)},
      {says(0, "deleteroom a"), comes(1), comes(0), says(1, "room unlisted"), says(2, "rooms")},
      {says(0, "ban bob 1m rude"), comes(1), minute, minute, comes(1), says(0, "bans")},
      {says(0, "grant bob"), says(0, "mute bob"), says(1, "say hi"), says(0, "rollback ann")},
      {goes(0, 0), comes(0), edit, says(0, "kick cy"), says(0, "publish")},
      {login, says(2, "moderator bob"), says(1, "publish ours"), says(1, "banid ann")},
      {goes(1, 0), comes(1), says(1, "vote map duel"), says(2, "vote yes"), minute},
      {goes(0, 0), comes(0), goes(1, 0), comes(1), says(0, "vote kick cy"), says(1, "vote yes")},
      {step_of(0, kStoreFails), goes(2, 2), comes(2), step_of(0, kStoreRecovers), comes(2)},
  };
  for (std::vector<Bytes>& story : stories) {
    story.insert(story.begin(), {goes(0, 1), comes(0), goes(1, 1), comes(1), comes(2), edit});
  }
  return stories;
}

std::vector<Bytes> host_seeds() {
  std::vector<Bytes> seeds;
  for (const std::vector<Bytes>& story : room_stories()) {
    for (const uint8_t settings : {0, 1, 3}) {
      append_bytes(seeds.emplace_back(1, settings), join_parts(story));
    }
  }
  for (const auto& conversation : sample_conversations()) {
    for (const wire::Protocol protocol : {wire::Protocol::v1, wire::kNewestProtocol}) {
      std::vector<Bytes> steps;
      for (const wire::ToHost& packet : conversation) steps.push_back(step_of(0, packet, protocol));
      for (const Bytes& packet : sample_added_packets()) {
        append_bytes(steps.emplace_back(1, Rig::kSeats), packet);
      }
      steps.insert(steps.begin() + 1, step_of(1, wire::Hello{"witness"}, protocol));
      for (const uint8_t has_password : {0, 1}) {
        append_bytes(seeds.emplace_back(1, has_password), join_parts(steps));
      }
    }
  }
  return seeds;
}

}  // namespace

Target host_target() { return {"host", run_host, host_seeds, 1024}; }

}  // namespace qek::fuzz
