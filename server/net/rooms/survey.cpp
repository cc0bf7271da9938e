#include "server/net/rooms/survey.hpp"

#include <utility>

namespace qek::net {
namespace {

constexpr auto kSurveyPatience = std::chrono::seconds(1);

}  // namespace

void Survey::remove(RoomThread& room, RoomMetrics last) {
  rooms_.erase(&room);
  last.players = last.bots = 0;
  of_stopped_rooms_.add(last);
}

// The round that is under way may have asked a room before what this asker has seen there.
void Survey::measure(Done done) {
  in_next_round_.push_back(std::move(done));
  if (in_this_round_.empty()) begin_round();
}

void Survey::begin_round() {
  in_this_round_ = std::exchange(in_next_round_, {});
  ++round_;
  awaited_ = 0;
  for (auto& [room, each] : rooms_) {
    if (room->is_stopping() || each.asked_in_round != 0) continue;
    each.asked_in_round = round_;
    ++awaited_;
    // A room's answer comes before its `stopped`, so the reading is still there.
    room->ask([](const HostDriver& driver) { return driver.metrics(); },
              [this, &reading = each](const RoomMetrics& metrics) {
                reading.metrics = metrics;
                const bool is_in_time = std::exchange(reading.asked_in_round, 0) == round_;
                if (is_in_time && --awaited_ == 0) end_round();
              });
  }
  patience_.after(awaited_ == 0 ? Clock::duration() : kSurveyPatience, [this] { end_round(); });
}

void Survey::end_round() {
  patience_.cancel();
  RoomMetrics totals = of_stopped_rooms_;
  for (const auto& [room, reading] : rooms_) totals.add(reading.metrics);
  for (const Done& done : std::exchange(in_this_round_, {})) done(totals);
  if (!in_next_round_.empty()) begin_round();
}

}  // namespace qek::net
