#pragma once

#include <map>
#include <vector>

#include "server/net/rooms/room_thread.hpp"

namespace qek::net {

// Adds up what every room has counted. Each is asked on its own thread, so rooms share no counters.
class Survey {
 public:
  using Done = std::function<void(const RoomMetrics&)>;

  explicit Survey(Loop& front) : patience_(front) {}

  // Once it has opened.
  void add(RoomThread& room) { rooms_[&room]; }
  // Its totals count from now on, so that none goes backwards.
  void remove(RoomThread& room, RoomMetrics last);

  // A room that is slow to answer counts as it last did.
  void measure(Done done);

 private:
  struct Reading {
    RoomMetrics metrics;
    uint64_t asked_in_round = 0;  // 0 unless an answer is on its way
  };

  void begin_round();
  void end_round();

  std::map<RoomThread*, Reading> rooms_;
  RoomMetrics of_stopped_rooms_;
  uint64_t round_ = 0;
  int awaited_ = 0;
  std::vector<Done> in_this_round_;
  std::vector<Done> in_next_round_;
  Timer patience_;
};

}  // namespace qek::net
