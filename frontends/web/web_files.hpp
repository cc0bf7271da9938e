#pragma once

#include <span>

#include "schemas/embedded_file.hpp"

namespace qek {

// The page, index.html among its files, for the native program to serve. Empty if QEK_WEB is off.
std::span<const EmbeddedFile> web_files();

}  // namespace qek
