#pragma once

#include <unistd.h>

#include <cstdlib>

#include "server/fleet/leases.hpp"
#include "tests/support/results.hpp"

// tests/server/fleet/storage.test.js starts PostgreSQL, and runs the tests that have "postgres" in
// their names with its URL. Under CTest there are none of those.
namespace qek::test {

inline const char* test_database_url() { return std::getenv("QEK_TEST_DATABASE_URL"); }

// The back ends to run a suite against.
inline std::vector<std::string> with_postgres(std::vector<std::string> others) {
  if (test_database_url() != nullptr) others.emplace_back("postgres");
  return others;
}

// New tables, in a schema of their own.
inline std::shared_ptr<database::Postgres> new_database() {
  static int count = 0;
  const std::string schema = concat("test_", getpid(), '_', ++count);
  const std::string url = concat(test_database_url(), "?options=-csearch_path%3D", schema);
  auto postgres = value_of(database::use_postgres(url, 8, {}));
  postgres->open().run("CREATE SCHEMA " + schema);
  value_of(fleet::prepare_tables(*postgres));
  return postgres;
}

// Claims a room for a server that has just reported.
inline fleet::Claim claim_for(database::Postgres& postgres, const std::string& server,
                              const std::string& room) {
  fleet::Connection connection = postgres.open();
  fleet::report_in(connection, {.id = server, .address = "at " + server, .max_rooms = 1}, {});
  return value_of(connection.checked(fleet::claim_room(connection, room, server, true)));
}

}  // namespace qek::test
