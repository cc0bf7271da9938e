#include "server/database/connection.hpp"

#include <sqlite3.h>

#include "sim/fields.hpp"

namespace qek::database {
namespace {

constexpr int kLongestLockWaitMilliseconds = 10'000;  // for a backup, or someone's own query

int bind(sqlite3_stmt* statement, int index, const Parameter& parameter) {
  // SQLite takes a null pointer for NULL, however long it is said to be.
  const auto text = [](std::string_view view) { return view.empty() ? "" : view.data(); };
  return std::visit(
      Overloaded{[&](int64_t number) { return sqlite3_bind_int64(statement, index, number); },
                 [&](std::string_view words) {
                   return sqlite3_bind_text64(statement, index, text(words), words.size(), nullptr,
                                              SQLITE_UTF8);
                 },
                 [&](ByteView bytes) {
                   return sqlite3_bind_blob64(statement, index, text(text_of(bytes)), bytes.size(),
                                              nullptr);
                 }},
      parameter);
}

Row read_row(sqlite3_stmt* statement) {
  Row row;
  for (int column = 0; column < sqlite3_column_count(statement); ++column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
  }
  return row;
}

}  // namespace

void Connection::Close::operator()(sqlite3* handle) const { sqlite3_close(handle); }

Connection::Connection(const store::Path& path, IfMissing if_missing)
    : file_name_(path.filename()) {
  sqlite3* handle = nullptr;
  const int flags =
      SQLITE_OPEN_READWRITE | (if_missing == IfMissing::create ? SQLITE_OPEN_CREATE : 0);
  // A relative path could be taken for a URI.
  const int code = sqlite3_open_v2(("." / path).c_str(), &handle, flags, nullptr);
  handle_.reset(handle);
  if (check(code)) sqlite3_busy_timeout(handle, kLongestLockWaitMilliseconds);
  run("PRAGMA synchronous = EXTRA");
}

Rows Connection::run(std::string_view sql, std::initializer_list<Parameter> parameters) {
  sqlite3_stmt* prepared = nullptr;
  if (!error_.empty() ||
      !check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                                nullptr))) {
    return {};
  }
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared,
                                                                             sqlite3_finalize);
  int number = 0;
  for (const Parameter& parameter : parameters) {
    const int index = sqlite3_bind_parameter_index(prepared, concat('$', ++number).c_str());
    if (!check(bind(prepared, index, parameter))) return {};
  }
  Rows rows;
  int code = SQLITE_OK;
  while ((code = sqlite3_step(prepared)) == SQLITE_ROW) rows.push_back(read_row(prepared));
  return check(code) ? rows : Rows();
}

void Connection::refuse(std::string reason) {
  if (error_.empty()) error_ = std::move(reason);
}

Result<> Connection::status() const {
  if (error_.empty()) return {};
  return fail(file_name_, ": ", error_);
}

bool Connection::check(int code) {
  if (code != SQLITE_OK && code != SQLITE_DONE) refuse(sqlite3_errmsg(handle_.get()));
  return error_.empty();
}

}  // namespace qek::database
