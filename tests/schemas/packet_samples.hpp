#pragma once

#include "schemas/wire/codec.hpp"
#include "schemas/wire/packets.hpp"
#include "tests/support/maps.hpp"

namespace qek::test {

inline Bytes from_hex(std::string hex) {
  std::erase(hex, ' ');
  Bytes bytes;
  for (size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(static_cast<uint8_t>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

// Gives every part that protocol 1 has of a packet a random value.
struct Scrambler {
  template <class T>
  void fill(T& value) {
    if constexpr (std::is_same_v<T, float>) {
      value = any_float(-1e4, 1e4);
    } else if constexpr (std::is_same_v<T, bool>) {
      value = any_bool();
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(any_int(0, sizeof value == 1 ? 127 : 32767));
    } else {
      wire::for_each_part(value, [&](auto& part) { fill(part); });
    }
  }
  template <class T>
  void fill(std::vector<T>& values) {
    values.resize(any_int(0, 3));
    for (T& value : values) fill(value);
  }
  template <class... Kinds>
  void fill(std::variant<Kinds...>& value) {
    constexpr int kInProtocol1 = (int{wire::protocol1::Carries<Kinds>} + ...);
    int skipped = any_int(0, kInProtocol1 - 1);
    ((skipped-- == 0 ? fill(value.template emplace<Kinds>()) : void()), ...);
  }
  static void fill(std::string& text) { text.assign(any_int(0, 200), 'x'); }
  static void fill(Node& node) { node = any_edited_map().world; }
  static void fill(wire::Hello& hello) { hello.name.assign(any_int(0, 16), 'n'); }
  void fill(wire::SaveMap& save) { fill(save.name); }
  void fill(wire::LoadMap& load) { fill(load.name); }
  void fill(wire::ConsoleMessage& message) { fill(message.text); }
  void fill(wire::MapFull& map) { fill(map.world); }
  void fill(wire::MapPacked& map) { fill(map.world); }
  void fill(wire::BaseState& state) { fill(state.players); }
  void fill(wire::EditRegion& region) {
    fill(region.edit);
    region.edit.op = EditOp::paint;
  }
};

}  // namespace qek::test
