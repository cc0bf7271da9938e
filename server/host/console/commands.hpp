#pragma once

#include <string_view>

#include "schemas/console_commands.hpp"
#include "server/host/subsystems.hpp"

namespace qek::host {

// Runs a console command for a client, if it has the privilege, and sends the answer.
void run_console_line(Subsystems& host, Session& session, std::string_view line);

// The same, for a base packet that stands for a command. Its words need no parsing.
void run_verb(Subsystems& host, Session& session, console::Verb verb,
              std::vector<std::string> words = {});

// False, after telling the client so, unless it is an admin.
bool check_admin(Match& match, const Session& session, std::string_view action);

}  // namespace qek::host
