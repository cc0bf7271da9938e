// The host, under any sequence of packets, ticks and lost connections from several clients.
//
// The first byte says whether there is a password. Each part after it is a step: a byte with the
// seat and the ticks to run afterwards, then that seat's packet, or nothing to disconnect it.

#include "fuzz/conversation.hpp"
#include "fuzz/rig.hpp"
#include "fuzz/target.hpp"

namespace qek::fuzz {
namespace {

// Enough for a stall, a respawn and a second chunk of the recording.
constexpr int kTickBudget = 150;

void run_host(ByteView input) {
  if (input.empty()) return;
  Rig rig(input[0] % 2 == 1);
  int ticks_left = kTickBudget;
  for (const ByteView step : split_parts(input.subspan(1))) {
    const int seat = step[0] % Rig::kSeats;
    if (step.size() > 1) {
      rig.send(seat, step.subspan(1));
    } else {
      rig.disconnect(seat);
    }
    const int ticks = std::min(step[0] / Rig::kSeats, ticks_left);
    rig.tick(ticks);
    ticks_left -= ticks;
  }
  rig.tick(2);
  rig.require_recording_verifies();
}

Bytes step_of(int seat, const wire::ToHost& packet, wire::Protocol protocol) {
  Bytes step{static_cast<uint8_t>(seat + Rig::kSeats)};
  append_bytes(step, encode_sample(packet, protocol));
  return step;
}

std::vector<Bytes> host_seeds() {
  std::vector<Bytes> seeds;
  for (const auto& conversation : sample_conversations()) {
    for (const wire::Protocol protocol : {wire::Protocol::v1, wire::kNewestProtocol}) {
      std::vector<Bytes> steps;
      for (const wire::ToHost& packet : conversation) steps.push_back(step_of(0, packet, protocol));
      for (const Bytes& packet : sample_racing_packets()) {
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
