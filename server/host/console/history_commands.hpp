#pragma once

#include "schemas/console_commands.hpp"
#include "server/host/subsystems.hpp"

namespace qek::host {

// The console's `rollback`, `unrollback` and `blame`. The caller has checked the privilege. An
// answer is empty if it comes later.
Result<std::string> run_history_command(Subsystems& host, Session& session,
                                        const console::Invocation& call);

// The editor asks again as its crosshair moves, so a request that is refused gets no answer.
void answer_request(Subsystems& host, Session& session, const wire::AskBlame& request);

}  // namespace qek::host
