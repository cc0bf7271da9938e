#pragma once

#include "server/store/disk_store.hpp"

namespace qek::net {

// A log on standard error. It never waits, so a paused terminal or an unread pipe loses lines and
// not ticks.
store::LogLine open_log();

}  // namespace qek::net
