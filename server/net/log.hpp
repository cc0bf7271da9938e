#pragma once

#include "server/library/log_line.hpp"

namespace qek::net {

// A log on standard error. It never waits, so a paused terminal or an unread pipe loses lines and
// not ticks.
LogLine open_log();

}  // namespace qek::net
