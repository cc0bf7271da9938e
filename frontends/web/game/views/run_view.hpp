#pragma once

#include "frontends/client/race/jump_coach.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/game/views/player_label.hpp"
#include "sim/zones/medal.hpp"

// The run of the player, or of whoever they watch. The other half is page/race/hud.js.
namespace qek::web::message {

constexpr auto names_of(Names<RunPhase> /*enum*/) {
  return std::array{"unstarted", "running", "finished"};
}
constexpr auto names_of(Names<RunMark> /*enum*/) {
  return std::array{"start", "checkpoint", "finish", "early_finish"};
}
constexpr auto names_of(Names<Medal> /*enum*/) { return std::array{"gold", "silver", "bronze"}; }

struct RunStatus {
  static constexpr const char* kTopic = "run";
  bool is_course = false;
  bool allows_practice = false;
  RunPhase phase{};
  size_t passed = 0;
  size_t checkpoints = 0;
  bool is_clean = false;
  bool is_rewinding = false;
  std::optional<PlayerLabel> watched;
  std::span<const std::string_view> held;  // the actions of whoever is watched

  void json_fields(auto field) const {
    field("isCourse", is_course);
    field("allowsPractice", allows_practice);
    field("phase", phase);
    field("passed", passed);
    field("checkpoints", checkpoints);
    field("isClean", is_clean);
    field("isRewinding", is_rewinding);
    field("watched", watched);
    field("held", held);
  }
};

struct ShownRunMarked {
  static constexpr const char* kTopic = "run_marked";
  RunMarked marked;
  std::optional<uint32_t> pacer_milliseconds;  // at the same mark
  std::optional<Medal> medal;

  void json_fields(auto field) const {
    field("mark", marked.mark);
    field("checkpoints", marked.checkpoints);
    field("milliseconds", marked.milliseconds);
    field("isClean", marked.is_clean);
    field("pacerMilliseconds", pacer_milliseconds);
    field("medal", medal);
  }
};

struct Verdict {
  static constexpr const char* kTopic = "verdict";
  wire::RunResult verdict;
  std::optional<Medal> medal;  // that its time would earn

  void json_fields(auto field) const {
    field("milliseconds", verdict.milliseconds);
    field("rank", verdict.rank);
    field("refusal", verdict.refusal);
    field("medal", medal);
  }
};

struct JumpReport {
  static constexpr const char* kTopic = "jump_report";
  client::JumpReport report;

  void json_fields(auto field) const {
    field("delayTicks", report.delay_ticks);
    field("pitch", report.pitch_degrees);
    field("height", report.height);
    field("bestHeight", report.best_height);
    field("isPerfect", report.is_perfect);
    field("advice", report.advice);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

// In milliseconds.
inline constexpr ViewTopic<int32_t> kRunClock{"run_clock"};

struct RunView {
  StateTopic<message::RunStatus> status;
  std::array<int32_t, 1> clock{-1};
  std::vector<std::string_view> held;  // kept for its memory
  bool is_page_ready = false;
};

// For page/race/, which is fetched later than the rest, and so is told everything afresh.
void start_race_views(App& app);

void show_run(App& app);

}  // namespace qek::web::game
