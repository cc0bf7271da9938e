#include "server/database/schema.hpp"

#include <array>

#include "server/database/sqlite.hpp"

namespace qek::database {
namespace {

// A statement each, numbered from 1, in the SQL that SQLite and PostgreSQL share. One that has been
// released never changes. Ids and versions are sixteen hexadecimal digits.
constexpr auto kMigrations = std::to_array<std::string_view>({
    R"(CREATE TABLE course_versions (
         course TEXT NOT NULL,
         version TEXT NOT NULL,
         map BYTEA NOT NULL,
         PRIMARY KEY (course, version)))",
    R"(CREATE TABLE records (
         id TEXT PRIMARY KEY,
         course TEXT NOT NULL,
         identity TEXT NOT NULL,
         name TEXT NOT NULL,
         serial BIGINT NOT NULL,
         set_at BIGINT NOT NULL,
         commands BIGINT NOT NULL,
         milliseconds BIGINT NOT NULL,
         version TEXT NOT NULL,
         checked_version TEXT NOT NULL,
         stands BIGINT NOT NULL,
         splits TEXT NOT NULL))",
    "CREATE INDEX records_by_course ON records (course)",
    // Apart from their records, which each check of a course rewrites.
    "CREATE TABLE runs (id TEXT PRIMARY KEY, run BYTEA NOT NULL)",
    R"(CREATE TABLE rooms (
         name TEXT PRIMARY KEY,
         map TEXT NOT NULL,
         is_listed BIGINT NOT NULL,
         is_edited BIGINT NOT NULL,
         address TEXT NOT NULL,
         visited_at BIGINT NOT NULL))",
    R"(CREATE TABLE people (
         identity TEXT PRIMARY KEY,
         has_token BIGINT NOT NULL,
         handle TEXT NOT NULL,
         author TEXT NOT NULL,
         name TEXT NOT NULL,
         address TEXT NOT NULL,
         seen_at BIGINT NOT NULL,
         rooms TEXT NOT NULL,
         appointed BIGINT NOT NULL,
         login_proof TEXT NOT NULL,
         ignored TEXT NOT NULL))",
    R"(CREATE TABLE grants (
         identity TEXT NOT NULL,
         room TEXT NOT NULL,
         is_admin BIGINT NOT NULL,
         PRIMARY KEY (identity, room, is_admin)))",
    R"(CREATE TABLE sanctions (
         identity TEXT NOT NULL,
         kind BIGINT NOT NULL,
         room TEXT NOT NULL,
         address TEXT NOT NULL,
         bars_address BIGINT NOT NULL,
         ends_at BIGINT NOT NULL,
         reason TEXT NOT NULL,
         imposed_by TEXT NOT NULL,
         name TEXT NOT NULL,
         PRIMARY KEY (identity, kind, room)))",
    R"(CREATE TABLE audit (
         serial BIGINT NOT NULL,
         made_at BIGINT NOT NULL,
         room TEXT NOT NULL,
         actor TEXT NOT NULL,
         target TEXT NOT NULL,
         line TEXT NOT NULL,
         is_routine BIGINT NOT NULL))",
    "CREATE INDEX audit_by_serial ON audit (serial)",
});

constexpr std::string_view kMigrationsTable = "migrations";

size_t count_migrations(Connection& connection, std::string_view table) {
  connection.run(concat("CREATE TABLE IF NOT EXISTS ", table, " (number BIGINT PRIMARY KEY)"));
  return connection.run(concat("SELECT number FROM ", table)).size();
}

}  // namespace

std::span<const std::string_view> common_migrations() { return kMigrations; }

void migrate(Connection& connection, std::string_view table,
             std::span<const std::string_view> statements) {
  size_t applied = count_migrations(connection, table);
  if (applied > statements.size()) connection.refuse("was written by a newer Qek");
  while (applied < statements.size()) {
    connection.run(statements[applied]);
    connection.run(concat("INSERT INTO ", table, " VALUES ($1)"),
                   {static_cast<int64_t>(++applied)});
  }
}

void migrate_common_tables(Connection& connection) {
  migrate(connection, kMigrationsTable, kMigrations);
}

bool are_common_tables_current(Connection& connection) {
  return connection.number(concat("SELECT count(*) FROM ", kMigrationsTable)) ==
         std::ssize(kMigrations);
}

Connection open_database(const store::Path& folder) {
  Connection connection = open_sqlite(folder / kFileName, IfMissing::create);
  if (count_migrations(connection, kMigrationsTable) == kMigrations.size()) return connection;
  connection.begin();
  migrate_common_tables(connection);
  connection.run("COMMIT");
  return connection;
}

}  // namespace qek::database
