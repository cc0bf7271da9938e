#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qek::names {

// What a name looks like, by Unicode's tables: two names that share one of these can be taken for
// each other. They leave out letter case, invisible characters, spaces, and the difference between
// letters that are drawn alike. A name that shows nothing has none.
std::vector<std::string> looks_of(std::string_view name);

}  // namespace qek::names
