#pragma once

#include "server/database/connection.hpp"
#include "server/library/log_line.hpp"

namespace qek::database {

// How each of PostgreSQL's errors begins. Players see them, so none names the database's host.
inline constexpr std::string_view kPostgresErrorPrefix = "the database ";

// A pool of connections to one PostgreSQL database, made as they are needed. Any thread may use it.
// No call waits for ever, and a lost connection is replaced by the next one.
class Postgres {
 public:
  virtual ~Postgres() = default;
  // Waits while all are in use, so a thread must not hold two. The pool must outlast it.
  virtual Connection open() = 0;
};

// Loads libpq and checks the URL, but does not connect yet. `log` hears why a connection fails.
Result<std::shared_ptr<Postgres>> use_postgres(const std::string& url, size_t max_connections,
                                               LogLine log);

}  // namespace qek::database
