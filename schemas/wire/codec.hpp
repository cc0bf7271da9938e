#pragma once

#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

#include "schemas/cmap.hpp"
#include "schemas/wire/protocol1.hpp"
#include "sim/fields.hpp"

// How protocol 1 lays out each kind of field. Numbers are little-endian, and a bool is 0 or 1. A
// string or a list follows its length as a LEB128 varint, a variant follows its index byte, a Node
// is written as in a .cmap, and a struct is its fields in order.
namespace qek::wire {

template <class T>
concept HasParts = requires(T& value) {
  T::parts(value);
};

template <class T>
inline constexpr bool kIsVector3 = std::is_same_v<T, Vec3> || std::is_same_v<T, IVec3>;

// Calls `visit` on each member that protocol 1 carries. Of any other listed struct, that is each
// member that it had in the first simulation version.
template <class T>
void for_each_part(T& value, auto&& visit) {
  if constexpr (protocol1::Carries<T>) {
    std::apply([&](auto&... field) { (visit(field), ...); }, protocol1::fields(value));
  } else {
    for_each_field<std::remove_const_t<T>>(
        kFirstSimVersion, [&](const char* /*name*/, auto member) { visit(value.*member); });
  }
}

struct Encoder {
  Bytes out;

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
      static_assert(sizeof value == 1);
      out.push_back(static_cast<uint8_t>(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
      append_number(out, value);
    } else {
      for_each_part(value, [&](const auto& part) { put(part); });
    }
  }

  template <class T>
  void put(const std::vector<T>& values) {
    put_length(values.size());
    for (const T& value : values) put(value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    out.push_back(static_cast<uint8_t>(value.index()));
    std::visit([&](const auto& kind) { put(kind); }, value);
  }

  void put(const std::string& text) {
    put_length(text.size());
    append_bytes(out, bytes_of(text));
  }

  void put(const Node& node) { append_node(out, node); }

  void put_length(size_t length) {
    for (; length >= 0x80; length >>= 7) out.push_back(static_cast<uint8_t>(length | 0x80));
    out.push_back(static_cast<uint8_t>(length));
  }
};

struct Decoder {
  ByteReader in;
  std::string error;  // the first thing that was wrong, other than running out of bytes

  bool has_failed() const { return in.overrun() || !error.empty(); }
  void reject(std::string_view reason) {
    if (!has_failed()) error = reason;
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = T(in.read<uint8_t>());
    } else if constexpr (std::is_arithmetic_v<T>) {
      value = in.read<T>();
    } else {
      for_each_part(value, [&](auto& part) { get(part); });
    }
  }

  template <class T>
  void get(std::vector<T>& values) {
    get_each(values, get_length());
  }

  template <class... Kinds>
  void get(std::variant<Kinds...>& value) {
    const size_t index = in.read<uint8_t>();
    size_t candidate = 0;
    const bool is_known = ((candidate++ == index && get_kind<Kinds>(value)) || ...);
    if (!is_known) reject("it holds an unknown kind of value");
  }

  // False for a kind that came after protocol 1.
  template <class Kind>
  bool get_kind(auto& variant) {
    if constexpr (protocol1::Carries<Kind>) get(variant.template emplace<Kind>());
    return protocol1::Carries<Kind>;
  }

  void get(bool& value) {
    const auto byte = in.read<uint8_t>();
    if (byte > 1) reject("a flag is neither 0 nor 1");
    value = byte == 1;
  }

  void get(float& value) {
    value = in.read<float>();
    if (!std::isfinite(value)) reject("a number is not finite");
  }

  void get(std::string& text) { text = text_of(in.take(get_length())); }

  void get(Node& node) { take_result(read_node(in), node); }

  // Reads over what is there, and grows as it reads, so that a false count costs no memory.
  template <class T>
  void get_each(std::vector<T>& values, size_t count) {
    size_t read = 0;
    for (; read < count && !has_failed(); ++read) {
      get(read < values.size() ? values[read] : values.emplace_back());
    }
    while (values.size() > read) values.pop_back();
  }

  size_t get_length() {
    constexpr int kMaxBits = 28;
    size_t length = 0;
    for (int shift = 0; shift < kMaxBits; shift += 7) {
      const auto byte = in.read<uint8_t>();
      length |= static_cast<size_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return length;
    }
    reject("a length is too large");
    return 0;
  }

  void take_result(Result<Node> result, Node& node) {
    if (!result) reject(result.error());
    node = std::move(result).value_or(Node());
  }
};

}  // namespace qek::wire
