#pragma once

#include "server/store/files/files.hpp"

namespace qek::database {

// Copies a maps folder to a new one, even while a server is writing to it. The copy takes its name
// only once it is whole. Returns how many files it holds.
Result<size_t> back_up(const store::Path& folder, const store::Path& copy);

}  // namespace qek::database
