#pragma once

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "server/bots/solver/solver.hpp"

// The solver, for "Check this course". It has a worker to itself: see page/race/check.js.
namespace qek::web::message {

struct CheckProgress {
  static constexpr const char* kTopic = "check_progress";
  int stages = 0;
  int furthest_stage = 0;
  std::optional<uint32_t> milliseconds;  // of the best run so far
  bool has_settled = false;
  std::vector<uint32_t> medal_times;  // in milliseconds, gold first

  void json_fields(auto field) const {
    field("stages", stages);
    field("furthestStage", furthest_stage);
    field("milliseconds", milliseconds);
    field("hasSettled", has_settled);
    field("medalTimes", medal_times);
  }
};

}  // namespace qek::web::message

namespace qek::web::offline {

struct App;

struct CourseCheck {
  std::string map_name;
  Map map;
  solver::Solver solver;
};

// Each emits one Answer. The first takes a .qekmap, and the others need it to have passed.
void start_check(App& app, const std::string& name, PassedBytes map);
// Searches for a fraction of a second. A CheckProgress comes before the answer.
void continue_check(App& app);
// Answers with a .qekr of the best run.
void recording_of_check(App& app);

}  // namespace qek::web::offline
