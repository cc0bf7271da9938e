#pragma once

#include <stdexcept>
#include <string>

namespace qek::test {

// The value of a Result. An error ends the test, with its message.
template <class Result>
auto value_of(Result result) {
  if (!result) throw std::runtime_error(result.error());
  if constexpr (!std::is_void_v<typename Result::value_type>) return std::move(*result);
}

template <class Result>
std::string error_of(const Result& result) {
  return result ? "(no error)" : result.error();
}

}  // namespace qek::test
