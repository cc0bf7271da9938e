#include "server/database/sqlite.hpp"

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

class SqliteDriver final : public Driver {
 public:
  explicit SqliteDriver(sqlite3* handle) : handle_(handle, sqlite3_close) {}

  Result<Rows> run(std::string_view sql, std::span<const Parameter> parameters) override {
    sqlite3_stmt* prepared = nullptr;
    int code = sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                  &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared,
                                                                               sqlite3_finalize);
    for (size_t i = 0; i < parameters.size() && code == SQLITE_OK; ++i) {
      const int index = sqlite3_bind_parameter_index(prepared, concat('$', i + 1).c_str());
      code = bind(prepared, index, parameters[i]);
    }
    Rows rows;
    if (code == SQLITE_OK) {
      while ((code = sqlite3_step(prepared)) == SQLITE_ROW) rows.push_back(read_row(prepared));
    }
    if (code != SQLITE_DONE) return fail(sqlite3_errmsg(handle_.get()));
    return rows;
  }

  std::string_view begin_statement() const override { return "BEGIN IMMEDIATE"; }

 private:
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_;
};

}  // namespace

Connection open_sqlite(const store::Path& path, IfMissing if_missing) {
  sqlite3* handle = nullptr;
  const int flags =
      SQLITE_OPEN_READWRITE | (if_missing == IfMissing::create ? SQLITE_OPEN_CREATE : 0);
  // It holds chat and addresses. If this fails, the file is there already or SQLite will say why.
  if (if_missing == IfMissing::create) static_cast<void>(store::File::create_private(path));
  // A relative path could be taken for a URI.
  const int code = sqlite3_open_v2(("." / path).c_str(), &handle, flags, nullptr);
  Connection connection(path.filename().string() + ": ", std::make_unique<SqliteDriver>(handle));
  if (code == SQLITE_OK) {
    sqlite3_busy_timeout(handle, kLongestLockWaitMilliseconds);
  } else {
    connection.refuse(sqlite3_errmsg(handle));
  }
  connection.run("PRAGMA synchronous = EXTRA");
  return connection;
}

}  // namespace qek::database
