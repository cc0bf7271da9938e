#include "server/fleet/changes.hpp"

namespace qek::fleet {

std::string as_lines(const std::vector<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) lines += concat(lines.empty() ? "" : "\n", name);
  return lines;
}

void lock_changes(Connection& connection) { lock_by_name(connection, "changes"); }

void note_changes(Connection& connection, std::string_view kind,
                  const std::vector<std::string>& names) {
  if (names.empty()) return;
  lock_changes(connection);
  connection.run(
      "INSERT INTO changes SELECT $1, name, nextval('serials'), now()"
      " FROM unnest(string_to_array($2, chr(10))) name ON CONFLICT (kind, name)"
      " DO UPDATE SET revision = excluded.revision, made_at = excluded.made_at",
      {kind, as_lines(names)});
}

void forget_old_changes(Connection& connection) {
  connection.run("DELETE FROM changes WHERE made_at < now() - interval '7 days'");
}

int64_t revision_of(Connection& connection, std::string_view kind, const std::string& name) {
  return connection.number("SELECT revision FROM changes WHERE kind = $1 AND name = $2",
                           {kind, name});
}

int64_t latest_revision(Connection& connection, std::string_view kind) {
  return connection.number("SELECT max(revision) FROM changes WHERE kind = $1", {kind});
}

ChangedNames changed_since(Connection& connection, std::string_view kind, int64_t revision) {
  ChangedNames changed{.revision = revision};
  for (const database::Row& row : connection.run(
           "SELECT name, revision FROM changes WHERE kind = $1 AND revision > $2 ORDER BY revision",
           {kind, revision})) {
    changed.names.push_back(row[0]);
    changed.revision = number_of(row[1]);
  }
  return changed;
}

}  // namespace qek::fleet
