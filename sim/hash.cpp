#include "sim/hash.hpp"

#include <xxhash.h>

#include <array>
#include <cstring>
#include <type_traits>

namespace qek {
namespace {

using HashBuffer = std::array<uint8_t, 4096>;  // its size is part of the hash's definition

[[gnu::noinline]] uint64_t hash_bytes(const void* bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

// Packs fields end to end, with no padding, and hashes them a buffer at a time.
class FieldHasher {
 public:
  FieldHasher(int sim_version, HashBuffer& buffer) : sim_version_(sim_version), buffer_(buffer) {}

  template <class T>
  void add(const T& value) {
    if constexpr (HasFields<T>) {
      for_each_field<T>(sim_version_,
                        [&](const char* /*name*/, auto member) { add(value.*member); });
    } else {
      static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3>);
      if (used_ > buffer_.size() - sizeof value) flush();
      std::memcpy(&buffer_[used_], &value, sizeof value);
      used_ += sizeof value;
    }
  }

  template <class T>
  void add(const std::vector<T>& values) {
    add(static_cast<uint32_t>(values.size()));
    for (const T& value : values) add(value);
  }

  void add(const std::string& text) { add(hash_bytes(text.data(), text.size(), 0)); }
  void add(const Node& node) { add(node.hash()); }

  uint64_t flush() {
    hash_ = hash_bytes(buffer_.data(), used_, hash_);
    used_ = 0;
    return hash_;
  }

 private:
  int sim_version_;
  HashBuffer& buffer_;  // not a member, so that the rest can stay in registers
  uint64_t hash_ = 0;
  size_t used_ = 0;
};

}  // namespace

[[gnu::flatten]] uint64_t hash_state(const State& state) {
  HashBuffer buffer;
  FieldHasher hasher(state.sim_version, buffer);
  hasher.add(state);
  return hasher.flush();
}

}  // namespace qek
