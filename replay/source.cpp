#include "replay/source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace qek::replay {
namespace {

using OpenFile = std::shared_ptr<std::FILE>;

tl::unexpected<std::string> read_error() { return fail("cannot read it: ", std::strerror(errno)); }

// A pipe cannot go back, so what has been read from it is kept.
Source pipe_source(const OpenFile& pipe) {
  const auto kept = std::make_shared<Bytes>();
  return [=](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    std::array<uint8_t, BUFSIZ> more{};
    while (kept->size() < offset + into.size() && std::feof(pipe.get()) == 0) {
      append_bytes(*kept, {more.data(), std::fread(more.data(), 1, more.size(), pipe.get())});
      if (std::ferror(pipe.get()) != 0) return read_error();
    }
    return memory_source(*kept)(offset, into);
  };
}

}  // namespace

Source memory_source(ByteView bytes) {
  return [bytes](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    const ByteView rest = bytes.subspan(std::min<uint64_t>(offset, bytes.size()));
    const size_t count = std::min(rest.size(), into.size());
    std::copy_n(rest.begin(), count, into.begin());
    return count;
  };
}

Result<Source> file_source(const std::string& path) {
  std::FILE* opened = std::fopen(path.c_str(), "rb");
  if (opened == nullptr) return read_error();
  const OpenFile file(opened, [](std::FILE* open) { std::fclose(open); });
  if (fseeko(opened, 0, SEEK_SET) != 0) return pipe_source(file);
  return Source([=](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    if (fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) return read_error();
    const size_t count = std::fread(into.data(), 1, into.size(), file.get());
    if (std::ferror(file.get()) != 0) return read_error();
    return count;
  });
}

}  // namespace qek::replay
