#include "replay/zlib.hpp"

#ifdef QEK_HAS_ZLIB

#define ZLIB_CONST
#include <zlib.h>

namespace qek::replay {

std::optional<Bytes> deflated(ByteView plain) {
  constexpr size_t kLeastBytesWorthDeflating = 512;
  constexpr size_t kMostBytesWorthCare = 512 << 10;
  if (plain.size() < kLeastBytesWorthDeflating) return std::nullopt;
  Bytes packed(plain.size());
  uLongf size = packed.size();
  // Someone is waiting while a large map or patch is written.
  const int level = plain.size() > kMostBytesWorthCare ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION;
  if (compress2(packed.data(), &size, plain.data(), plain.size(), level) != Z_OK) {
    return std::nullopt;
  }
  packed.resize(size);
  return packed;
}

std::optional<Bytes> inflated(ByteView packed, size_t size) {
  Bytes plain(size);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = plain.data(),
                  .avail_out = static_cast<uInt>(size)};
  if (inflateInit(&stream) != Z_OK) return std::nullopt;
  // A block has a checksum of its own, and stb does not check zlib's either.
  inflateValidate(&stream, 0);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END || stream.avail_out != 0) return std::nullopt;
  return plain;
}

}  // namespace qek::replay

#else

#include "schemas/stb_inflater.hpp"

namespace qek::replay {

std::optional<Bytes> deflated(ByteView /*plain*/) { return std::nullopt; }

std::optional<Bytes> inflated(ByteView packed, size_t size) {
  Bytes plain(size);
  const int found =
      stbi_zlib_decode_buffer(reinterpret_cast<char*>(plain.data()), static_cast<int>(size),
                              text_of(packed).data(), static_cast<int>(packed.size()));
  if (found != static_cast<int>(size)) return std::nullopt;
  return plain;
}

}  // namespace qek::replay

#endif
