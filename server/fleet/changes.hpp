#pragma once

#include "server/fleet/schema.hpp"

namespace qek::fleet {

// Servers keep people and boards in memory, and learn from the table `changes` which to read again.
inline constexpr std::string_view kPersonChange = "person";  // named by its identity
inline constexpr std::string_view kBoardChange = "board";    // named by its course

// For `= ANY(string_to_array($1, chr(10)))`. No name may hold a line's end.
std::string as_lines(const std::vector<std::string>& names);

// Makes transactions commit in the order of their revisions, so that no reader skips one.
void lock_changes(Connection& connection);
// Inside a transaction. Each name may come only once.
void note_changes(Connection& connection, std::string_view kind,
                  const std::vector<std::string>& names);
void forget_old_changes(Connection& connection);

struct ChangedNames {
  std::vector<std::string> names;
  int64_t revision = 0;  // to ask from next time
};

// 0 if it has not changed lately.
int64_t revision_of(Connection& connection, std::string_view kind, const std::string& name);
int64_t latest_revision(Connection& connection, std::string_view kind);
ChangedNames changed_since(Connection& connection, std::string_view kind, int64_t revision);

}  // namespace qek::fleet
