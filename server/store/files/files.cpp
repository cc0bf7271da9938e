#include "server/store/files/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace qek::store {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // less the umask
constexpr size_t kFirstReadBytes = 64 << 10;

// Names the file that the user knows, not its unfinished twin.
tl::unexpected<std::string> system_failure(std::string_view action, const Path& path) {
  const std::string reason = std::generic_category().message(errno);
  const Path shown =
      path.extension() == kUnfinishedSuffix ? path.parent_path() / path.stem() : path;
  return fail("cannot ", action, ' ', shown.string(), ": ", reason);
}

Result<> write_unfinished(const Path& path, const auto& write, const fs::file_status& replaced) {
  const Result<File> file = File::open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
  if (!file) return fail(file.error());
  // Some file systems have no permissions, so this may fail.
  if (fs::exists(replaced)) fchmod(file->descriptor(), static_cast<mode_t>(replaced.permissions()));
  return write(*file).and_then([&] { return file->sync(); });
}

}  // namespace

Result<File> File::open(const Path& path, int flags) {
  File file;
  file.path_ = path;
  file.descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC, kNewFileMode);
  if (file.descriptor_ >= 0) return file;
  return system_failure((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", path);
}

Result<File> File::create_private(const Path& path) {
  File file;
  file.path_ = path;
  file.descriptor_ =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file.descriptor_ >= 0) return file;
  return system_failure("write", path);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<size_t> File::read(std::span<uint8_t> buffer) const {
  size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t count = ::read(descriptor_, &buffer[filled], buffer.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return system_failure("read", path_);
    filled += std::max<ssize_t>(count, 0);
  }
  return filled;
}

Result<> File::write(ByteView bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return system_failure("write", path_);
    bytes = bytes.subspan(std::max<ssize_t>(count, 0));
  }
  return {};
}

Result<> File::truncate(uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) return system_failure("write", path_);
  return {};
}

Result<> File::sync() const {
  if (fsync(descriptor_) != 0) return system_failure("write", path_);
  return {};
}

bool File::is_at_its_path() const {
  struct stat own {};
  struct stat there {};
  return fstat(descriptor_, &own) == 0 && stat(path_.c_str(), &there) == 0 &&
         own.st_dev == there.st_dev && own.st_ino == there.st_ino;
}

bool File::is_deleted() const {
  struct stat own {};
  return fstat(descriptor_, &own) != 0 || own.st_nlink == 0;
}

Result<> File::copy_to(const File& other) const {
  Bytes piece(kFirstReadBytes);
  for (off_t offset = 0;;) {
    const ssize_t count = pread(descriptor_, piece.data(), piece.size(), offset);
    if (count < 0) return system_failure("read", path_);
    if (count == 0) return {};
    if (Result<> written = other.write(ByteView(piece).first(count)); !written) return written;
    offset += count;
  }
}

Result<Bytes> read_file(const Path& path, size_t max_bytes) {
  const Result<File> file = File::open(path, O_RDONLY);
  if (!file) return fail(file.error());
  Bytes bytes;
  size_t filled = 0;
  const auto known_size = static_cast<size_t>(stamp_of(path).value_or(FileStamp()).size);
  while (filled == bytes.size()) {
    if (std::max(filled, known_size) > max_bytes) {
      return fail("cannot read ", path.string(), ": it is larger than ", max_bytes, " bytes");
    }
    bytes.resize(std::min(std::max({2 * filled, known_size, kFirstReadBytes}), max_bytes) + 1);
    const Result<size_t> count = file->read(std::span(bytes).subspan(filled));
    if (!count) return fail(count.error());
    filled += *count;
  }
  bytes.resize(filled);
  return bytes;
}

bool is_stream(const Path& path) {
  std::error_code ignored;
  // /dev/stdout looks like a plain file when the shell has pointed it at one.
  return path.parent_path() == "/dev" || path.parent_path() == "/dev/fd" ||
         (file_exists(path) && !fs::is_regular_file(path, ignored));
}

Result<> replace_file(const Path& path, ByteView bytes) {
  return replace_file(path, [&](const File& file) { return file.write(bytes); });
}

Result<> replace_file(const Path& path, const std::function<Result<>(const File&)>& write) {
  if (is_stream(path)) return File::open(path, O_WRONLY | O_APPEND).and_then(write);
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  // A link keeps pointing at the file.
  const Path target =
      fs::exists(status) && fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : path;
  const Path unfinished = concat(target.string(), kUnfinishedSuffix);
  Result<> done = write_unfinished(unfinished, write, status);
  if (done && rename(unfinished.c_str(), target.c_str()) != 0) done = system_failure("write", path);
  if (!done) {
    remove_file(unfinished);
    return done;
  }
  // The file is replaced by now, so a folder that cannot be synced is no failure.
  const Result<File> folder = File::open(Path(".") / target.parent_path(), O_RDONLY);
  if (folder) fsync(folder->descriptor());
  return {};
}

Result<> make_folder(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return fail("cannot create ", path.string(), ": ", error.message());
  return {};
}

Result<> make_whole_folder(const Path& path, const std::function<Result<>(const Path&)>& fill) {
  const Path whole = path.has_filename() ? path : path.parent_path();
  const Path unfinished = concat(whole.string(), kUnfinishedSuffix);
  for (const Path& each : {whole, unfinished}) {
    if (file_exists(each)) return fail(each.string(), " is there already; give a new name");
  }
  Result<> done = fill(unfinished);
  std::error_code error;
  if (done) fs::rename(unfinished, whole, error);
  if (error) done = fail("cannot create ", whole.string(), ": ", error.message());
  if (!done) fs::remove_all(unfinished, error);
  return done;
}

std::optional<FileStamp> stamp_of(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  std::error_code ignored;
  return FileStamp{status.st_ino, status.st_size, fs::last_write_time(path, ignored)};
}

std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  return entries;
}

Path with_extension_in_any_case(const Path& path) {
  const std::string lower = to_lower(path.extension().string());
  if (lower.empty()) return path;
  // A bit for each letter after the dot.
  for (unsigned capitals = 0; capitals < 1U << (lower.size() - 1); ++capitals) {
    std::string spelt = lower;
    for (size_t i = 1; i < spelt.size(); ++i) {
      if ((capitals >> (i - 1) & 1) != 0) spelt[i] = static_cast<char>(std::toupper(spelt[i]));
    }
    if (Path other = Path(path).replace_extension(spelt); file_exists(other)) return other;
  }
  return path;
}

void remove_file(const Path& path) { unlink(path.c_str()); }

bool file_exists(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_same_file(const Path& a, const Path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

bool is_within(const Path& inner, const Path& outer) {
  std::error_code ignored;
  const Path way =
      fs::relative(fs::absolute(inner, ignored), fs::absolute(outer, ignored), ignored);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace qek::store
