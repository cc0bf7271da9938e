#pragma once

#include "server/fleet/schema.hpp"
#include "server/store/files/files.hpp"

namespace qek::fleet {

struct Folders {
  store::Path maps;
  store::Path recordings;  // empty to leave them out
};

// Each is all or nothing, and says how much it copied.

// The folders must have no server, and the database must be new.
Result<std::string> copy_in(Postgres& postgres, const Folders& from, const LogLine& log);
// Makes new folders, with the database as it was at one moment. The fleet may be running.
Result<std::string> copy_out(Postgres& postgres, const Folders& to);

}  // namespace qek::fleet
