#pragma once

#include <functional>
#include <string_view>

namespace qek {

// Takes one printable line for the server's log, from any thread.
using LogLine = std::function<void(std::string_view)>;

}  // namespace qek
