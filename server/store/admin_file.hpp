#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/files/files.hpp"

// How `qek admin` finds the server that is running on a maps folder, and shows that it may read the
// server's own files.
namespace qek::store {

inline constexpr std::string_view kAdminFile = ".admin";

struct AdminContact {
  std::string host;  // an IP address
  uint16_t port = 0;
  std::string secret;  // good for one run
};

// Only its owner can read it, from the moment that it exists.
Result<> write_admin_file(const Path& maps_folder, const AdminContact& contact);
// Nothing if there is no such file.
Result<std::optional<AdminContact>> read_admin_file(const Path& maps_folder);
// Unless it is another server's by now.
void remove_admin_file(const Path& maps_folder, const AdminContact& contact);

}  // namespace qek::store
