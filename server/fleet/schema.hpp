#pragma once

#include "server/database/postgres.hpp"

namespace qek::fleet {

using database::Connection;
using database::number_of;
using database::Postgres;

std::span<const std::string_view> fleet_migrations();

// Makes the tables, or brings them up to date. Many servers may do so at once.
Result<> prepare_tables(Postgres& postgres);
// Fails unless they are there and are this release's. It changes nothing.
Result<> check_tables(Postgres& postgres);

// Waits until no other transaction has the lock of this name, and keeps it until this one ends.
void lock_by_name(Connection& connection, std::string_view name);

// Begins a transaction that reads the database as it is at one moment.
void begin_snapshot(Connection& connection);

// The secret of a private fleet's link. The first to be offered is kept.
std::string agree_on_invite(Connection& connection, const std::string& offered);
// Empty if there is none.
std::string stored_invite(Connection& connection);

}  // namespace qek::fleet
