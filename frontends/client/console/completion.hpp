#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/client/client.hpp"

namespace qek::client {

struct Completion {
  std::string line;                  // taken as far as all the choices agree
  std::vector<std::string> choices;  // sorted; empty unless there are several
};

// What Tab does at the end of `line`.
Completion complete(std::string_view line, const Client& client);

}  // namespace qek::client
