#pragma once

#include <string>
#include <vector>

#include "schemas/bytes.hpp"
#include "sim/fields.hpp"
#include "sim/world/node.hpp"
#include "sim/zones/zone.hpp"

// A listed struct as bytes: the fields that exist in one simulation version, in order, with a u32
// length before each string and vector. A world is left out, since a file keeps it elsewhere.
namespace qek::replay {

template <class T>
void pack(Bytes& out, const T& value, int sim_version) {
  if constexpr (HasFields<T>) {
    for_each_field<T>(sim_version,
                      [&](const char*, auto member) { pack(out, value.*member, sim_version); });
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    append_number(out, static_cast<uint8_t>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    append_number(out, value);
  } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, IVec3>) {
    for (int axis = 0; axis < 3; ++axis) append_number(out, value[axis]);
  } else if constexpr (!std::is_same_v<T, Node>) {
    append_number(out, static_cast<uint32_t>(value.size()));
    for (const auto& item : value) pack(out, item, sim_version);
  }
}

// Bytes that run out set the reader's `overrun`. The value may be anything: check it before use.
template <class T>
void unpack(ByteReader& in, T& value, int sim_version) {
  if constexpr (HasFields<T>) {
    for_each_field<T>(sim_version,
                      [&](const char*, auto member) { unpack(in, value.*member, sim_version); });
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    static_assert(sizeof value == 1);
    value = static_cast<T>(in.read<uint8_t>());
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = in.read<T>();
  } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, IVec3>) {
    for (int axis = 0; axis < 3; ++axis) unpack(in, value[axis], sim_version);
  } else if constexpr (std::is_same_v<T, Zones>) {
    std::vector<Zone> list;
    unpack(in, list, sim_version);
    value = Zones(std::move(list));
  } else if constexpr (!std::is_same_v<T, Node>) {
    value.clear();
    for (auto count = in.read<uint32_t>(); count > 0 && !in.overrun(); --count) {
      value.push_back({});
      unpack(in, value.back(), sim_version);
    }
  }
}

template <class T>
Bytes packed(const T& value, int sim_version) {
  Bytes out;
  pack(out, value, sim_version);
  return out;
}

// Whether `bytes` held exactly one value.
template <class T>
bool unpack_all(ByteView bytes, T& value, int sim_version) {
  ByteReader in(bytes);
  unpack(in, value, sim_version);
  return !in.overrun() && in.remaining() == 0;
}

}  // namespace qek::replay
