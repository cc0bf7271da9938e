#include "frontends/client/netcode/desync_log.hpp"

#include <algorithm>

#include "frontends/client/reserve_rockets.hpp"
#include "replay/build_name.hpp"

namespace qek::client {
namespace {

// The filled slots of a ring that belong to its last lap, in order.
template <class Entry>
std::vector<Entry> last_lap(std::vector<Entry> ring, auto number_of) {
  std::erase_if(ring, [](const Entry& entry) { return entry.player.id == kNobody; });
  if (ring.empty()) return ring;
  const auto is_earlier = [&](const Entry& a, const Entry& b) {
    return number_of(a) < number_of(b);
  };
  const auto newest = std::max_element(ring.begin(), ring.end(), is_earlier);
  const uint32_t last = number_of(*newest);
  std::rotate(ring.begin(), newest + 1, ring.end());
  std::erase_if(ring, [&](const Entry& old) { return last - number_of(old) >= kDesyncLogTicks; });
  return ring;
}

}  // namespace

DesyncLog::DesyncLog() {
  for (replay::Prediction& entry : predictions_) reserve_rockets(entry.player);
  for (replay::ServerState& entry : server_states_) reserve_rockets(entry.player);
}

void DesyncLog::note_prediction(const Command& command, const Player& player, const Map& map) {
  replay::Prediction& entry = predictions_[player.commands % kDesyncLogTicks];
  entry.command = command;
  entry.player = player;
  entry.rules = map.rules;
  entry.world_hash = map.world.hash();
}

void DesyncLog::note_server_state(uint32_t tick, const Player& player) {
  replay::ServerState& entry = server_states_[tick % kDesyncLogTicks];
  entry.tick = tick;
  entry.player = player;
}

void DesyncLog::keep(std::string_view reason) {
  if (!kept_) kept_ = report_now(reason);
}

Result<Bytes> DesyncLog::take_report() {
  keep("asked for in the console");
  const replay::DesyncReport report = *std::exchange(kept_, std::nullopt);
  if (report.server_states.empty()) return fail("there is nothing to report yet");
  return encode_desync_report(report);
}

replay::DesyncReport DesyncLog::report_now(std::string_view reason) const {
  return {.build = replay::build_name(),
          .reason = std::string(reason),
          .predictions = last_lap(predictions_, [](const auto& at) { return at.player.commands; }),
          .server_states = last_lap(server_states_, [](const auto& at) { return at.tick; })};
}

}  // namespace qek::client
