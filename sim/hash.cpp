#include "sim/hash.hpp"

#include <xxhash.h>

#include <array>
#include <cstring>
#include <type_traits>

namespace qek {
namespace {

// Packs fields end to end, with no padding, and hashes them a buffer at a time.
class FieldHasher {
 public:
  explicit FieldHasher(int sim_version) : sim_version_(sim_version) {}

  template <class T>
  void add(const T& value) {
    if constexpr (HasFields<T>) {
      for_each_field<T>(sim_version_,
                        [&](const char* /*name*/, auto member) { add(value.*member); });
    } else {
      static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3>);
      if (used_ + sizeof value > buffer_.size()) flush();
      std::memcpy(&buffer_[used_], &value, sizeof value);
      used_ += sizeof value;
    }
  }

  template <class T>
  void add(const std::vector<T>& values) {
    add(static_cast<uint32_t>(values.size()));
    for (const T& value : values) add(value);
  }

  void add(const std::string& text) { add(XXH3_64bits(text.data(), text.size())); }
  void add(const Node& node) { add(node.hash()); }

  uint64_t flush() {
    hash_ = XXH3_64bits_withSeed(buffer_.data(), used_, hash_);
    used_ = 0;
    return hash_;
  }

 private:
  int sim_version_;
  uint64_t hash_ = 0;
  size_t used_ = 0;
  std::array<uint8_t, 4096> buffer_;  // its size is part of the hash's definition
};

}  // namespace

uint64_t hash_state(const State& state) {
  FieldHasher hasher(state.sim_version);
  hasher.add(state);
  return hasher.flush();
}

}  // namespace qek
