#pragma once

#include <filesystem>
#include <string>

#include "schemas/result.hpp"

namespace qek::net {

// The secret of a private server's link. It is kept in a file, so that links outlive a restart.
Result<std::string> load_invite(const std::filesystem::path& maps_folder);

Result<> keep_invite(const std::filesystem::path& maps_folder, std::string_view invite);

}  // namespace qek::net
