#include "replay/checksum.hpp"

#include "schemas/crc32.hpp"

namespace qek::replay {
namespace {

uint32_t crc_one_byte_earlier(uint32_t crc) {
  for (int bit = 0; bit < 8; ++bit) {
    crc = (crc >> 31) != 0 ? ((crc ^ kCrcPolynomial) << 1) | 1 : crc << 1;
  }
  return crc;
}

// The bits in which the stored checksum is wrong.
uint32_t crc_error(ByteView sealed) {
  return crc32_of(sealed.first(sealed.size() - kSealBytes)) ^
         ByteReader(sealed.last(kSealBytes)).read<uint32_t>();
}

}  // namespace

void seal(Bytes& out, size_t start) { append_number(out, crc32_of(ByteView(out).subspan(start))); }

bool is_intact(ByteView sealed) { return crc_error(sealed) == 0; }

// A CRC is linear, so running its error backwards leaves just the flipped bits at the byte where
// they came in.
std::optional<size_t> find_changed_byte(ByteView sealed) {
  const size_t body = sealed.size() - kSealBytes;
  uint32_t error = crc_error(sealed);
  std::vector<size_t> suspects;
  for (size_t index = 0; index < kSealBytes; ++index) {
    if ((error & ~(0xFFU << (8 * index))) == 0) suspects.push_back(body + index);
  }
  for (size_t index = body; index-- > 0 && suspects.size() < 2;) {
    error = crc_one_byte_earlier(error);
    if (error <= 0xFF) suspects.push_back(index);
  }
  return suspects.size() == 1 ? std::optional(suspects[0]) : std::nullopt;
}

}  // namespace qek::replay
