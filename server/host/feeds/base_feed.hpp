#pragma once

#include <vector>

#include "server/host/match.hpp"

namespace qek::host {

// Tells base clients what the last step did.
class BaseFeed {
 public:
  explicit BaseFeed(Match& match) : match_(match) {}
  void publish();

 private:
  // A rocket, and the byte that stands for it on the wire.
  struct Flight {
    uint8_t number = 0;
    PlayerId owner = kNobody;
    Rocket rocket;
  };

  void publish_event(const Event& event);
  void take_next_number();
  void end_vanished_flights();
  void send(const wire::ToClient& packet);

  Match& match_;
  std::vector<Flight> flights_;
  uint8_t last_number_ = 0;
};

}  // namespace qek::host
