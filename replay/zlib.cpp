#include "replay/zlib.hpp"

#ifdef QEK_HAS_ZLIB

#include <zlib.h>

namespace qek::replay {

std::optional<Bytes> deflated(ByteView plain) {
  constexpr size_t kLeastBytesWorthDeflating = 128;
  if (plain.size() < kLeastBytesWorthDeflating) return std::nullopt;
  Bytes packed(plain.size());
  uLongf size = packed.size();
  if (compress(packed.data(), &size, plain.data(), plain.size()) != Z_OK) return std::nullopt;
  packed.resize(size);
  return packed;
}

std::optional<Bytes> inflated(ByteView packed, size_t size) {
  Bytes plain(size);
  uLongf found = size;
  const int status = uncompress(plain.data(), &found, packed.data(), packed.size());
  if (status != Z_OK || found != size) return std::nullopt;
  return plain;
}

}  // namespace qek::replay

#else

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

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
