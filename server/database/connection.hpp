#pragma once

#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/store/files.hpp"

struct sqlite3;

namespace qek::database {

using Parameter = std::variant<int64_t, std::string_view, ByteView>;

// Every column comes as its bytes, and a number as its digits.
using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

inline int64_t number_of(const std::string& column) {
  return std::strtoll(column.c_str(), nullptr, 10);
}

// An open SQLite file. The first failure sticks: what follows it does nothing, so a caller checks
// once, at the end. A transaction that has not been committed by then is rolled back.
class Connection {
 public:
  enum class IfMissing : uint8_t { fail, create };
  Connection(const store::Path& path, IfMissing if_missing);

  // One statement, in which $1 stands for the first parameter.
  Rows run(std::string_view sql, std::initializer_list<Parameter> parameters = {});
  void refuse(std::string reason);
  Result<> status() const;

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
  };

  bool check(int code);

  std::string file_name_;
  std::unique_ptr<sqlite3, Close> handle_;
  std::string error_;
};

}  // namespace qek::database
