#pragma once

#include "server/database/connection.hpp"

namespace qek::database {

inline constexpr std::string_view kFileName = "qek.sqlite";  // in the maps folder

inline bool has_database(const store::Path& folder) {
  return store::file_exists(folder / kFileName);
}

// The folder's database, made if need be, with every migration applied.
Connection open_database(const store::Path& folder);

}  // namespace qek::database
