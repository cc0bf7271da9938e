#pragma once

#include "replay/source.hpp"

namespace qek::replay {

struct TimeLapse {
  Bytes recording;
  std::string damage;  // that ended the log early, if any
};

// An edit log as a recording in which tick N applies edit N. Its one player waits outside the
// arena, and takes the name of each edit's author. An edit that does not give its logged hash makes
// a bad tick, and a log that is cut makes a recording that is incomplete.
Result<TimeLapse> make_time_lapse(Source edit_log);

}  // namespace qek::replay
