#include "frontends/cli/replay/file_list.hpp"

#include <algorithm>
#include <filesystem>

#include "frontends/cli/replay/progress.hpp"
#include "replay/edit_log.hpp"

namespace qek::cli {

Result<std::vector<std::string>> files_at(const std::string& path, EditLogs edit_logs) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::vector{path};
  const bool takes_logs = edit_logs == EditLogs::included;
  std::vector<std::string> files;
  fs::recursive_directory_iterator entry(path, error);
  for (; !error && entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().string();
    if (name.ends_with(replay::kRecordingExtension) ||
        (takes_logs && name.ends_with(replay::kEditLogExtension))) {
      files.push_back(name);
    }
  }
  if (error) return fail_in(path, error.message());
  if (files.empty())
    return fail_in(path, takes_logs ? "no recordings or edit logs" : "no recordings");
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace qek::cli
