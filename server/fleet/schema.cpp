#include "server/fleet/schema.hpp"

#include <array>

#include "server/database/schema.hpp"

namespace qek::fleet {
namespace {

// What a fleet has besides the tables that SQLite shares, with a numbering of its own. A statement
// that has been released never changes.
constexpr auto kFleetMigrations = std::to_array<std::string_view>({
    // For leases and revisions, so that none is ever used twice.
    "CREATE SEQUENCE serials",
    R"(CREATE TABLE servers (
         id TEXT PRIMARY KEY,
         address TEXT NOT NULL,
         admin_secret TEXT NOT NULL,
         max_rooms BIGINT NOT NULL,
         seen_at TIMESTAMPTZ NOT NULL))",
    // The serial is a key, so that changing it waits for every write that has checked it. The row
    // stays, with no server, while the room sleeps.
    R"(CREATE TABLE leases (
         room TEXT PRIMARY KEY,
         serial BIGINT NOT NULL UNIQUE DEFAULT nextval('serials'),
         server TEXT NOT NULL DEFAULT '',
         claimed_at TIMESTAMPTZ NOT NULL DEFAULT now(),
         players BIGINT NOT NULL DEFAULT 0,
         map TEXT NOT NULL DEFAULT ''))",
    "CREATE INDEX leases_held ON leases (server) WHERE server <> ''",
    R"(CREATE TABLE files (
         id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
         room TEXT NOT NULL,
         kind TEXT NOT NULL,
         name TEXT NOT NULL,
         bytes BIGINT NOT NULL,
         written_ms BIGINT NOT NULL,
         UNIQUE (room, kind, name)))",
    R"(CREATE TABLE pieces (
         file BIGINT NOT NULL REFERENCES files ON DELETE CASCADE,
         start BIGINT NOT NULL,
         content BYTEA NOT NULL,
         PRIMARY KEY (file, start)))",
    // Its blocks are compressed already.
    "ALTER TABLE pieces ALTER content SET STORAGE EXTERNAL",
    R"(CREATE TABLE changes (
         kind TEXT NOT NULL,
         name TEXT NOT NULL,
         revision BIGINT NOT NULL,
         made_at TIMESTAMPTZ NOT NULL,
         PRIMARY KEY (kind, name)))",
    "CREATE INDEX changes_by_revision ON changes (kind, revision)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
});

}  // namespace

std::span<const std::string_view> fleet_migrations() { return kFleetMigrations; }

Result<> prepare_tables(Postgres& postgres) {
  Connection connection = postgres.open();
  if (connection.number("SELECT current_setting('server_encoding') = 'UTF8'") == 0) {
    connection.refuse("must be in UTF-8; make it with `createdb --encoding UTF8`");
  }
  connection.begin();
  lock_by_name(connection, "migrations");
  database::migrate_common_tables(connection);
  database::migrate(connection, "fleet_migrations", kFleetMigrations);
  return connection.commit();
}

Result<> check_tables(Postgres& postgres) {
  Connection connection = postgres.open();
  if (connection.number("SELECT to_regclass('fleet_migrations') IS NOT NULL") == 0) {
    connection.refuse("holds no fleet");
  }
  if (connection.number("SELECT count(*) FROM fleet_migrations") != std::ssize(kFleetMigrations) ||
      !database::are_common_tables_current(connection)) {
    connection.refuse("is of another release; use the qek that its servers run");
  }
  return connection.status();
}

void lock_by_name(Connection& connection, std::string_view name) {
  connection.run("SELECT pg_advisory_xact_lock(hashtextextended('qek ' || $1, 0))", {name});
}

void begin_snapshot(Connection& connection) {
  connection.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

std::string agree_on_invite(Connection& connection, const std::string& offered) {
  connection.run("INSERT INTO settings VALUES ('invite', $1) ON CONFLICT DO NOTHING", {offered});
  return stored_invite(connection);
}

std::string stored_invite(Connection& connection) {
  const database::Rows rows = connection.run("SELECT value FROM settings WHERE name = 'invite'");
  return rows.empty() ? "" : rows.front().front();
}

}  // namespace qek::fleet
