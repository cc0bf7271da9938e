#include "sim/hash.hpp"

#include <xxhash.h>

#include <array>
#include <cstring>
#include <type_traits>

namespace qek {
namespace {

using HashBuffer = std::array<uint8_t, 4096>;  // its size is part of the hash's definition

uint64_t hash_bytes(const void* bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

void for_each_number_in_part(const auto& part, int sim_version, auto&& put);

// Calls `put(number)` for each number that stands for the value in its hash.
template <class T>
void for_each_number(const T& value, int sim_version, auto&& put) {
  if constexpr (HasFields<T>) {
    for_each_field<T>(sim_version, [&](const char* /*name*/, auto member) {
      for_each_number_in_part(value.*member, sim_version, put);
    });
  } else if constexpr (std::is_same_v<T, std::string>) {
    put(hash_bytes(value.data(), value.size(), 0));
  } else if constexpr (std::is_same_v<T, Node> || std::is_same_v<T, Zones>) {
    put(value.hash());
  } else if constexpr (requires { value.size(); }) {
    put(static_cast<uint32_t>(value.size()));
    for (const auto& item : value) for_each_number_in_part(item, sim_version, put);
  } else {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> ||
                  std::is_same_v<T, IVec3>);
    put(value);
  }
}

// `put` may have a quicker way with the whole part.
void for_each_number_in_part(const auto& part, int sim_version, auto&& put) {
  if constexpr (requires { put.whole(part); }) {
    put.whole(part);
  } else {
    for_each_number(part, sim_version, put);
  }
}

// Packs numbers end to end, with no padding, and hashes them a buffer at a time.
class FieldHasher {
 public:
  FieldHasher(int sim_version, HashBuffer& buffer) : sim_version_(sim_version), buffer_(buffer) {}

  void add(const auto& value) { for_each_number(value, sim_version_, *this); }

  void operator()(const auto& number) {
    if (used_ > buffer_.size() - sizeof number) flush();
    std::memcpy(&buffer_[used_], &number, sizeof number);
    used_ += sizeof number;
  }

  // Players and rules are most of a state. One look at the room that is left does for all of one.
  void whole(const Rules& rules) { add_within(sizeof rules, rules); }
  void whole(const Player& player) {
    add_within(sizeof player + player.rockets.size() * sizeof(Rocket) +
                   player.run.splits.size() * sizeof(uint32_t),
               player);
  }

  uint64_t flush() {
    hash_ = hash_bytes(buffer_.data(), used_, hash_);
    used_ = 0;
    return hash_;
  }

 private:
  void add_within(size_t most_bytes, const auto& value) {
    if (used_ + most_bytes > buffer_.size()) return add(value);
    uint8_t* next = &buffer_[used_];
    for_each_number(value, sim_version_, [&](const auto& number) {
      std::memcpy(next, &number, sizeof number);
      next += sizeof number;
    });
    used_ = next - buffer_.data();
    QEK_ASSERT(used_ <= buffer_.size());
  }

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

uint64_t hash_zones(const std::vector<Zone>& zones) {
  constexpr int kFirstVersionWithZones = 2;  // a field that a zone gains must be hashed apart
  HashBuffer buffer;
  FieldHasher hasher(kFirstVersionWithZones, buffer);
  hasher.add(zones);
  return hasher.flush();
}

}  // namespace qek
