#pragma once

#include "frontends/client/console/console.hpp"
#include "schemas/console_commands.hpp"

namespace qek::client {

// Runs a command that the table gives to the client, and returns its answer. Files and a request to
// clear the log go into `output`.
Result<std::string> run_client_command(const console::Invocation& call, const ConsoleTarget& target,
                                       ConsoleOutput& output);

}  // namespace qek::client
