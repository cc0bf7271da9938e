#pragma once

#include "frontends/client/client.hpp"
#include "frontends/web/bridge/messages.hpp"

// The player's run. The other half is page/hud/run.js.
namespace qek::web::message {

constexpr auto names_of(Names<RunPhase> /*enum*/) {
  return std::array{"unstarted", "running", "finished"};
}
constexpr auto names_of(Names<RunMark> /*enum*/) {
  return std::array{"start", "checkpoint", "finish", "early_finish"};
}

struct RunStatus {
  static constexpr const char* kTopic = "run";
  bool is_course = false;
  RunPhase phase{};
  size_t passed = 0;
  size_t checkpoints = 0;
  bool is_clean = false;

  void json_fields(auto field) const {
    field("isCourse", is_course);
    field("phase", phase);
    field("passed", passed);
    field("checkpoints", checkpoints);
    field("isClean", is_clean);
  }
};

struct OwnRunMarked {
  static constexpr const char* kTopic = "run_marked";
  RunMarked marked;

  void json_fields(auto field) const {
    field("mark", marked.mark);
    field("checkpoints", marked.checkpoints);
    field("milliseconds", marked.milliseconds);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

// In milliseconds.
inline constexpr ViewTopic<int32_t> kRunClock{"run_clock"};

class RunView {
 public:
  void show(const client::Client& client, const client::Scene& scene);

 private:
  StateTopic<message::RunStatus> status_;
  std::array<int32_t, 1> clock_{-1};
};

}  // namespace qek::web::game
