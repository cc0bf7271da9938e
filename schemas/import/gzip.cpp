#include "schemas/import/gzip.hpp"

#include <algorithm>
#include <utility>

#include "schemas/crc32.hpp"
// WebAssembly has no zlib. Every target inflates with stb, so that all refuse the same files.
#include "schemas/stb_inflater.hpp"

namespace qek::importer {
namespace {

constexpr size_t kTrailerBytes = 8;
constexpr size_t kBestRatio = 1032;  // that deflate can reach

// What follows the header of RFC 1952.
Result<ByteView> stream_of(ByteView file) {
  constexpr uint8_t kDeflate = 8;
  constexpr uint8_t kHasChecksum = 2, kHasExtra = 4, kHasName = 8, kHasComment = 16;
  ByteReader in(file);
  in.take(kGzipMagic.size());
  const auto method = in.read<uint8_t>();
  const auto flags = in.read<uint8_t>();
  in.take(6);  // a time, a level and a system
  if ((flags & kHasExtra) != 0) in.take(in.read<uint16_t>());
  for (const uint8_t text : {kHasName, kHasComment}) {
    while ((flags & text) != 0 && in.read<uint8_t>() != 0) continue;
  }
  if ((flags & kHasChecksum) != 0) in.take(2);
  if (in.remaining() < kTrailerBytes) return fail("the file is cut short, in its gzip header");
  if (method != kDeflate) return fail("the file is damaged: its gzip header names no known method");
  return in.take(in.remaining());
}

enum class Inflation : uint8_t { whole, too_large, broken };

Inflation inflate_into(Bytes& plain, size_t room, ByteView stream) {
  plain.assign(std::max<size_t>(room, 1), 0);
  const int size = stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(plain.data()),
                                                    static_cast<int>(room), text_of(stream).data(),
                                                    static_cast<int>(stream.size()));
  if (size >= 0) {
    plain.resize(size);
    return Inflation::whole;
  }
  // stb gives no reason for some failures, and would repeat its last one.
  const char* reason = std::exchange(stbi__g_failure_reason, nullptr);
  const bool is_full = reason != nullptr && std::string_view(reason) == "output buffer limit";
  return is_full ? Inflation::too_large : Inflation::broken;
}

}  // namespace

Result<Bytes> gunzip(ByteView file, size_t max_bytes) {
  const Result<ByteView> stream = stream_of(file);
  if (!stream) return fail(stream.error());
  const auto most =
      static_cast<size_t>(std::min<uint64_t>(max_bytes, uint64_t{kBestRatio} * stream->size()));
  // The last bytes give the size, unless the file is cut short or lies.
  const size_t claimed = ByteReader(stream->last(4)).read<uint32_t>();
  Bytes plain;
  Inflation outcome = claimed < most ? inflate_into(plain, claimed, *stream) : Inflation::too_large;
  if (outcome == Inflation::too_large) outcome = inflate_into(plain, most, *stream);
  if (outcome == Inflation::too_large && most == max_bytes) {
    return fail("the file inflates past the limit of ", max_bytes >> 20, " MiB");
  }
  if (outcome != Inflation::whole) {
    return fail("the file is cut short or damaged: its gzip stream has no end");
  }
  Bytes trailer;
  append_number(trailer, crc32_of(plain));
  append_number(trailer, static_cast<uint32_t>(plain.size()));
  if (text_of(*stream).rfind(text_of(trailer)) == std::string_view::npos) {
    return fail("the file is cut short or damaged: its gzip checksum is missing or wrong");
  }
  return plain;
}

}  // namespace qek::importer
