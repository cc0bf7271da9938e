#pragma once

#include "frontends/web/offline/course_check.hpp"
#include "frontends/web/offline/local_host.hpp"

namespace qek::web::offline {

// All that the offline host keeps from one of JavaScript's calls to the next.
struct App {
  LocalHost host;
  double owed_ticks = 0;
  std::string told_map_name;  // the current map, as the page last heard
  std::optional<CourseCheck> check;
};

}  // namespace qek::web::offline
