#pragma once

#include <optional>
#include <string>
#include <thread>

#include "server/net/rooms/host_driver.hpp"
#include "server/net/rooms/server_parts.hpp"

namespace qek::net {

// An awake room, which opens, plays and closes on a thread of its own. Every call here and every
// event comes on the front loop, and none waits.
class RoomThread {
 public:
  struct Outcome {
    std::optional<rooms::Refusal> failure;  // if it never opened
    Result<> saved;
    RoomMetrics metrics;
  };
  struct Events {
    Callback opened;
    HostDriver::Changed changed;
    std::function<void(const Outcome&)> stopped;  // the last; only now may this be destroyed
  };

  RoomThread(const ServerParts& parts, RoomPlan plan, host::RoomServices& services, Events events);
  ~RoomThread();
  RoomThread(const RoomThread&) = delete;
  RoomThread& operator=(const RoomThread&) = delete;

  // Runs on the room's thread, once it has opened. It must not be stopping.
  void visit(std::function<void(HostDriver&)> work);
  // The same, and then gives the front loop what `question` returned.
  template <class Question, class Answered>
  void ask(Question question, Answered answered) {
    visit([&front = parts_.front, question, answered](HostDriver& driver) {
      front.post([answered, answer = question(driver)] { answered(answer); });
    });
  }

  void stop(const Closure& closure);
  bool is_stopping() const { return is_stopping_; }

 private:
  // On the room's thread.
  Outcome run();
  RoomMetrics play(RoomFiles& files);
  void report(const rooms::Status& status);

  void finish(Outcome outcome);

  const ServerParts& parts_;
  const RoomPlan plan_;
  host::RoomServices& services_;
  const Events events_;
  const LogLine log_;
  bool is_stopping_ = false;

  Loop loop_;
  HostDriver* driver_ = nullptr;  // these two are the room's thread's
  bool has_opened_ = false;
  std::thread thread_;
};

}  // namespace qek::net
