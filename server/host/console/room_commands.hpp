#pragma once

#include "schemas/console_commands.hpp"
#include "server/host/subsystems.hpp"

namespace qek::host {

// The console's commands about rooms. The caller has checked the privilege. An answer is empty if
// it comes later.
Result<std::string> run_room_command(Subsystems& host, Session& session,
                                     const console::Invocation& call);

// Its name, and for how long it is kept.
std::string describe_room(const RoomFacts& room);

}  // namespace qek::host
