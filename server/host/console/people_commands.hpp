#pragma once

#include "schemas/console_commands.hpp"
#include "server/host/subsystems.hpp"

namespace qek::host {

// The console's commands about people, and votes. The caller has checked the privilege. An answer
// is empty if it comes later.
Result<std::string> run_people_command(Subsystems& host, Session& session,
                                       const console::Invocation& call);

void answer_request(Subsystems& host, Session& session, const wire::AskPeople& request);
void answer_request(Subsystems& host, Session& session, const wire::AskAudit& request);

// For a request that searches the registry, or that waits for another of the server's threads.
Result<> charge_for_shared_request(Subsystems& host, Session& session);

}  // namespace qek::host
