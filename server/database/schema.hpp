#pragma once

#include <array>

#include "server/database/postgres.hpp"
#include "server/store/files/files.hpp"

namespace qek::database {

inline constexpr std::string_view kFileName = "qek.sqlite";  // in the maps folder

// An empty file is none: a backup may be on its way into it, and a reader that made tables there
// would write over that.
inline bool has_database(const store::Path& folder) {
  const std::optional<store::FileStamp> stamp = store::stamp_of(folder / kFileName);
  return stamp && stamp->size > 0;
}

// Those of records, people and rooms, which SQLite and PostgreSQL share.
inline constexpr auto kCommonTables = std::to_array<std::string_view>(
    {"course_versions", "records", "runs", "rooms", "people", "grants", "sanctions", "audit"});
std::span<const std::string_view> common_migrations();

// The folder's database, made if need be, with every migration applied.
Connection open_database(const store::Path& folder);

// Inside a transaction, applies those of the statements that `table` does not list yet.
void migrate(Connection& connection, std::string_view table,
             std::span<const std::string_view> statements);
// The same for the common tables.
void migrate_common_tables(Connection& connection);
bool are_common_tables_current(Connection& connection);

// Where those tables are: in a maps folder's file, or in PostgreSQL.
class Database {
 public:
  // The file is opened for each request, and so follows a folder that is replaced.
  Database(store::Path folder) : folder_(std::move(folder)) {}
  Database(std::shared_ptr<Postgres> postgres) : postgres_(std::move(postgres)) {}

  // A folder has no file until the first write.
  bool exists() const { return postgres_ || has_database(folder_); }
  Connection open() const { return postgres_ ? postgres_->open() : open_database(folder_); }

 private:
  store::Path folder_;
  std::shared_ptr<Postgres> postgres_;
};

}  // namespace qek::database
