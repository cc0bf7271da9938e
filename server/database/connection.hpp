#pragma once

#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <variant>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"

namespace qek::database {

using Parameter = std::variant<int64_t, std::string_view, ByteView>;
// Every column comes as its bytes, a number as its digits, and NULL as nothing.
using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

inline int64_t number_of(const std::string& column) {
  return std::strtoll(column.c_str(), nullptr, 10);
}

// SQLite's or PostgreSQL's end of a connection.
class Driver {
 public:
  virtual ~Driver() = default;
  virtual Result<Rows> run(std::string_view sql, std::span<const Parameter> parameters) = 0;
  virtual std::string_view begin_statement() const = 0;
};

// The first failure sticks: what follows it does nothing, so a caller checks once, at the end. A
// transaction that has not been committed by then is rolled back.
class Connection {
 public:
  // Each error begins with `prefix`.
  Connection(std::string prefix, Result<std::unique_ptr<Driver>> driver)
      : prefix_(std::move(prefix)), driver_(std::move(driver)) {
    if (!driver_) refuse(driver_.error());
  }

  // One statement, in which $1 stands for the first parameter.
  Rows run(std::string_view sql, std::initializer_list<Parameter> parameters = {}) {
    return run_with(sql, {parameters.begin(), parameters.size()});
  }
  Rows run_with(std::string_view sql, std::span<const Parameter> parameters) {
    if (!error_.empty()) return {};
    Result<Rows> rows = (*driver_)->run(sql, parameters);
    if (!rows) refuse(rows.error());
    return rows ? std::move(*rows) : Rows();
  }
  // The first column of the first row, or 0.
  int64_t number(std::string_view sql, std::initializer_list<Parameter> parameters = {}) {
    const Rows rows = run(sql, parameters);
    return rows.empty() ? 0 : number_of(rows.front().front());
  }

  // Of a transaction that writes.
  void begin() {
    if (driver_) run((*driver_)->begin_statement());
  }
  Result<> commit() {
    run("COMMIT");
    return status();
  }

  void refuse(std::string reason) {
    if (error_.empty()) error_ = std::move(reason);
  }
  Result<> status() const {
    if (error_.empty()) return {};
    return fail(prefix_, error_);
  }
  // The value, unless anything has failed.
  template <class T>
  Result<T> checked(T value) const {
    return status().map([&] { return std::move(value); });
  }

 private:
  std::string prefix_;
  Result<std::unique_ptr<Driver>> driver_;
  std::string error_;
};

}  // namespace qek::database
