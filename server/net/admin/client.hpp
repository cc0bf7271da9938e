#pragma once

#include <string>

#include "server/database/postgres.hpp"

namespace qek::net {

// Has the server of that maps folder run a console command, and waits for its answer.
Result<std::string> run_admin_command(const std::string& maps_folder, const std::string& room,
                                      const std::string& line);
// The same, for whichever server of a fleet holds the room.
Result<std::string> run_admin_command(database::Postgres& postgres, const std::string& room,
                                      const std::string& line);

}  // namespace qek::net
