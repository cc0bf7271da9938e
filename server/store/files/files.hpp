#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <utility>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"

// Every error here names the file and the reason.
namespace qek::store {

using Path = std::filesystem::path;

// An open file or folder, closed at the end of the scope.
class File {
 public:
  File() = default;
  // `flags` are those of POSIX's open.
  static Result<File> open(const Path& path, int flags);
  // A new file to write, which only its owner can ever read.
  static Result<File> create_private(const Path& path);

  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  int descriptor() const { return descriptor_; }
  // Fills as much of `buffer` as the file has left, and returns how much that was.
  Result<size_t> read(std::span<uint8_t> buffer) const;
  // After a failure, part of the bytes may be in the file.
  Result<> write(ByteView bytes) const;
  Result<> truncate(uint64_t size) const;
  Result<> sync() const;
  // Whether this is still the file that its path leads to.
  bool is_at_its_path() const;
  bool is_deleted() const;
  // Appends all that it holds to another. It must be open for reading.
  Result<> copy_to(const File& other) const;

 private:
  int descriptor_ = -1;
  Path path_;
};

// Refuses a file of more than `max_bytes`, unread if its size is known. Pipes work too.
Result<Bytes> read_file(const Path& path, size_t max_bytes);

// Whether it is a device or a pipe, such as /dev/stdout.
bool is_stream(const Path& path);

// Creates or replaces a file. Whenever the program or the power stops, the file is whole: old or
// new. A stream is simply written to.
Result<> replace_file(const Path& path, ByteView bytes);

// The same, for content that `write` gives a piece at a time.
Result<> replace_file(const Path& path, const std::function<Result<>(const File&)>& write);

// With those above it, unless it is there.
Result<> make_folder(const Path& path);

// Has `fill` make a new folder, which takes its name only once it is whole.
Result<> make_whole_folder(const Path& path, const std::function<Result<>(const Path&)>& fill);

// Where those write first. A crash may leave it behind.
inline constexpr std::string_view kUnfinishedSuffix = ".unfinished";

// Changes when the file is written or replaced.
struct FileStamp {
  uint64_t inode = 0;
  int64_t size = 0;
  std::filesystem::file_time_type written;

  bool operator==(const FileStamp&) const = default;
};

// Nothing if there is no such file.
std::optional<FileStamp> stamp_of(const Path& path);

// The files and folders in a folder, as far as it can be read.
std::vector<Path> entries_of(const Path& folder);

// `path`, or if that is missing, a file whose extension differs from it only in letter case.
Path with_extension_in_any_case(const Path& path);

// Does what it can.
void remove_file(const Path& path);

// False also if it cannot be told.
bool file_exists(const Path& path);

// Whether both exist and are one file, so that a command can refuse to write over its input.
bool is_same_file(const Path& a, const Path& b);

// Whether one is the other, or lies under it. Links are followed, and neither need exist.
bool is_within(const Path& inner, const Path& outer);

}  // namespace qek::store
