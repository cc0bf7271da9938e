#pragma once

#include "server/database/connection.hpp"
#include "server/store/files/files.hpp"

namespace qek::database {

enum class IfMissing : uint8_t { fail, create };

Connection open_sqlite(const store::Path& path, IfMissing if_missing);

}  // namespace qek::database
