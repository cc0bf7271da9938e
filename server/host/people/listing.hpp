#pragma once

#include "server/host/match.hpp"

// What a client may see of people, as packets and as text for the console.
namespace qek::host {

wire::People list_people(Match& match, const Session& asker);
std::vector<wire::AuditLine> audit_lines(const std::vector<people::AuditEntry>& entries,
                                         int64_t now);

std::string describe_people(const wire::People& people);
std::string describe_sanctions(const wire::People& people);
std::string describe_audit(const std::vector<wire::AuditLine>& lines, int kept_days);

}  // namespace qek::host
