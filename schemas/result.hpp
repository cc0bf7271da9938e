#pragma once

#include <tl/expected.hpp>

#include <string>

#include "schemas/text.hpp"

namespace qek {

// A value, or a message for the user that says what is wrong. The page is built without
// exceptions, so bad input travels this way.
template <class T = void>
using Result = tl::expected<T, std::string>;

template <class... Parts>
tl::unexpected<std::string> fail(const Parts&... parts) {
  return tl::unexpected<std::string>(concat(parts...));
}

}  // namespace qek
