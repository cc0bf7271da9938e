#pragma once

#include "server/store/files/files.hpp"

// The secret of a private server's link. It is kept in a file, so that links outlive a restart.
namespace qek::store {

bool has_invite(const Path& maps_folder);
Result<std::string> read_invite(const Path& maps_folder);
Result<> keep_invite(const Path& maps_folder, std::string_view invite);

}  // namespace qek::store
