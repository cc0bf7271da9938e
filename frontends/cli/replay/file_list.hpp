#pragma once

#include <string>
#include <vector>

#include "schemas/result.hpp"

namespace qek::cli {

enum class EditLogs : uint8_t { skipped, included };

// A file stands for itself, and a folder for the recordings at any depth under it, in order of
// name. A folder that has none is an error.
Result<std::vector<std::string>> files_at(const std::string& path, EditLogs edit_logs);

}  // namespace qek::cli
