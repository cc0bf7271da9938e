#include "replay/source.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace qek::replay {

Source memory_source(ByteView bytes) {
  return [bytes](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    const ByteView rest = bytes.subspan(std::min<uint64_t>(offset, bytes.size()));
    const size_t count = std::min(rest.size(), into.size());
    std::copy_n(rest.begin(), count, into.begin());
    return count;
  };
}

Result<Source> file_source(const std::string& path) {
  const auto last_error = [] { return fail("cannot read it: ", std::strerror(errno)); };
  std::FILE* opened = std::fopen(path.c_str(), "rb");
  if (opened == nullptr) return last_error();
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* open) { std::fclose(open); });
  return Source([=](uint64_t offset, std::span<uint8_t> into) -> Result<size_t> {
    if (fseeko(file.get(), static_cast<off_t>(offset), SEEK_SET) != 0) return last_error();
    const size_t count = std::fread(into.data(), 1, into.size(), file.get());
    if (std::ferror(file.get()) != 0) return last_error();
    return count;
  });
}

}  // namespace qek::replay
