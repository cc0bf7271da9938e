#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace qek::test {

std::filesystem::path source_path(std::string_view relative);

// A file written by the original Qek. They are not ours to ship, so tests skip without them.
std::optional<std::filesystem::path> original_data(std::string_view name);

std::vector<uint8_t> file_bytes(const std::filesystem::path& path);
void put_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// A new empty folder, removed with its contents at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace qek::test
