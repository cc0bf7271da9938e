#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace qek {

static_assert(std::endian::native == std::endian::little, "every format is little-endian");

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;
using SharedBytes = std::shared_ptr<const Bytes>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline SharedBytes share(Bytes bytes) { return std::make_shared<const Bytes>(std::move(bytes)); }

inline void append_bytes(Bytes& out, ByteView bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

template <class Number>
void append_number(Bytes& out, Number value) {
  static_assert(std::is_arithmetic_v<Number>);
  const size_t offset = out.size();
  out.resize(offset + sizeof value);
  std::memcpy(&out[offset], &value, sizeof value);
}

// Reading past the end gives zeros and sets `overrun`, so a decoder checks once, at the end.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : bytes_(bytes) {}

  size_t offset() const { return offset_; }
  size_t remaining() const { return bytes_.size() - offset_; }
  bool overrun() const { return overrun_; }

  ByteView take(size_t count) {
    if (count > remaining()) {
      overrun_ = true;
      offset_ = bytes_.size();
      return {};
    }
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
  }

  template <class Number>
  Number read() {
    static_assert(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>);
    Number value{};
    const ByteView bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

 private:
  ByteView bytes_;
  size_t offset_ = 0;
  bool overrun_ = false;
};

}  // namespace qek
