// qek-packet-samples prints JSON Lines for page.test.js: every extended packet, filled at random,
// with the bytes that the real encoders make of it. Structs, members and enumerators are known by
// their names in C++.

#include <cstdio>
#include <random>

#include "members.hpp"
#include "replay/runs/recorded_run.hpp"
#include "replay/value.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::test {
namespace {

using replay::as_value;
using replay::object_value;
using replay::Value;

constexpr int kSamplesPerPacket = 200;
constexpr size_t kMostEnumerators = 16;

// The template argument in a function's signature, without its namespaces.
std::string_view argument_in(std::string_view signature) {
  const size_t start = signature.find(" = ") + 3;
  const std::string_view whole =
      signature.substr(start, signature.find_first_of(";]", start) - start);
  return whole.starts_with('(') ? "" : whole.substr(whole.rfind(':') + 1);
}

template <class T>
std::string_view name_of_type() {
  return argument_in(__PRETTY_FUNCTION__);
}

// Empty for a number that is no enumerator, which a compiler prints as a cast.
template <auto kValue>
std::string_view name_of_enumerator() {
  return argument_in(__PRETTY_FUNCTION__);
}

template <class Enum>
std::vector<std::string_view> enumerators_of() {
  auto names = []<size_t... kNumber>(std::index_sequence<kNumber...>) {
    return std::vector{name_of_enumerator<Enum(kNumber)>()...};
  }
  (std::make_index_sequence<kMostEnumerators>());
  std::erase(names, "");
  return names;
}

// Fills a value at random, and describes what it put there.
class Filler {
 public:
  explicit Filler(int protocol) : protocol_(protocol) {}

  template <class T>
  Value fill(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      return as_value("", value = below(2) == 1);
    } else if constexpr (std::is_same_v<T, float>) {
      return as_value("", value = static_cast<float>(static_cast<int16_t>(random_())) / 8);
    } else if constexpr (std::is_enum_v<T>) {
      const auto names = enumerators_of<T>();
      value = T(below(names.size()));
      return as_value("", names[static_cast<size_t>(value)]);
    } else if constexpr (std::is_integral_v<T>) {
      return as_value("", value = static_cast<T>(random_()));
    } else {
      Value object = object_value("", {});
      for_each_member(value, [&](std::string_view name, auto& member) {
        object.children.push_back(fill(member));
        object.children.back().name = name;
      });
      return object;
    }
  }

  template <class T>
  Value fill(std::vector<T>& items) {
    items.resize(below(4));
    Value list = replay::list_value("", {});
    for (T& item : items) list.children.push_back(fill(item));
    return list;
  }

  template <class... Kinds>
  Value fill(std::variant<Kinds...>& variant) {
    const size_t in_protocol1 = (size_t{wire::protocol1::Carries<Kinds>} + ...);
    size_t skipped = below(protocol_ == 1 ? in_protocol1 : sizeof...(Kinds));
    Value value;
    ((skipped-- == 0 ? void(value = fill_kind(variant.template emplace<Kinds>())) : void()), ...);
    return value;
  }

  // Some are long enough for a length of two bytes.
  Value fill(std::string& text) {
    text = "é";
    for (size_t left = below(2) == 0 ? below(8) : below(200); left > 0; --left) {
      text += static_cast<char>('a' + below(26));
    }
    return as_value("", text);
  }

  Value fill(Node& node) {
    std::vector<Node> made;
    node = any_node(3, made);
    Value value = describe(node);
    value.children.push_back(as_value("hash", node.hash()));
    return value;
  }

  template <class Kind>
  Value fill_kind(Kind& kind) {
    Value value = fill(kind);
    value.children.push_back(as_value("type", name_of_type<Kind>()));
    return value;
  }

 private:
  template <class T>
  static void for_each_member(T& value, auto&& visit) {
    if constexpr (HasFields<T>) {
      for_each_field<T>(kSimVersion,
                        [&](const char* name, auto member) { visit(name, value.*member); });
    } else if constexpr (requires { members_of(value); }) {
      const auto members = members_of(value);
      std::string_view rest = members.names;
      const auto next_name = [&] {
        rest.remove_prefix(rest.find('.') + 1);
        return rest.substr(0, rest.find(','));
      };
      std::apply([&](auto&... member) { (visit(next_name(), member), ...); }, members.values);
    } else {
      visit("x", value.x);
      visit("y", value.y);
      visit("z", value.z);
    }
  }

  static Value describe(const Node& node) {
    Value value = object_value("", {});
    if (node.is_subdivided()) {
      Value& children = value.children.emplace_back(replay::list_value("children", {}));
      for (const Node& child : node.children()) children.children.push_back(describe(child));
    } else if (!node.is_empty()) {
      if (node.type() == NodeType::deformed) value.children = {as_value("corners", node.corners())};
      value.children.push_back(as_value("faces", node.faces()));
    }
    return value;
  }

  // It often repeats one that is in `made`, as real worlds do.
  Node any_node(int levels, std::vector<Node>& made) {
    const auto type = NodeType(below(levels > 0 ? 4 : 3));
    if (type == NodeType::empty) return {};
    if (!made.empty() && below(3) == 0) return made[below(made.size())];
    if (type == NodeType::subdivided) {
      Node::Children children;
      for (Node& child : children) child = any_node(levels - 1, made);
      return made.emplace_back(Node::subdivided(children));
    }
    Faces faces{};
    Corners corners{};
    for (uint8_t& material : faces) fill(material);
    for (int8_t& offset : corners) fill(offset);
    return made.emplace_back(type == NodeType::solid ? Node::solid(faces)
                                                     : Node::deformed(corners, faces));
  }

  size_t below(size_t count) { return random_() % count; }

  int protocol_;
  std::mt19937_64 random_{1};  // the same in every run
};

void print(std::vector<Value> members) {
  std::puts(to_json(object_value("", std::move(members))).c_str());
}

Value named(std::string name, Value value) {
  value.name = std::move(name);
  return value;
}

template <class Packet, class Any>
void print_packet(Filler& filler, int protocol, const char* way) {
  if constexpr (Packet::kType >= wire::Extend::kType) {
    for (int sample = 0; sample < kSamplesPerPacket; ++sample) {
      Any any;
      Value value = filler.fill_kind(any.template emplace<Packet>());
      Bytes bytes = wire::protocol2::encode(any);
      if constexpr (requires { wire::encode(any); }) {
        if (protocol == 1) bytes = wire::encode(any);
      }
      print({as_value("protocol", protocol), as_value("way", way), as_value("bytes", bytes),
             named("packet", std::move(value))});
    }
  }
}

template <class... Packets>
void print_packets(int protocol, const char* way, const std::variant<Packets...>& /*kinds*/) {
  Filler filler(protocol);
  (print_packet<Packets, std::variant<Packets...>>(filler, protocol, way), ...);
}

void print_run() {
  Filler filler(2);
  replay::RecordedRun run{.commands = std::vector<Command>(50)};
  Value commands = replay::list_value("commands", {});
  for (Command& command : run.commands) commands.children.push_back(filler.fill(command));
  Value spawn = named("spawn", filler.fill(run.spawn));
  print({object_value("run", {as_value("sim_version", run.sim_version), spawn, commands}),
         as_value("bytes", replay::encode_run(run))});
}

void print_bits() {
  using namespace button;
  using wire::PlayerSnapshot;
  std::vector<Value> causes;
  for (const std::string_view name : enumerators_of<wire::Cause>()) {
    causes.push_back(as_value(std::string(name), wire::cause_bit(wire::Cause(causes.size()))));
  }
  print({object_value(
      "bits",
      {object_value("buttons", {as_value("forward", kForward), as_value("back", kBack),
                                as_value("left", kLeft), as_value("right", kRight),
                                as_value("jump", kJump), as_value("fire", kFire),
                                as_value("editing", kEditing), as_value("crouch", kCrouch),
                                as_value("sprint", kSprint), as_value("restart", kRestart)}),
       object_value("status", {as_value("health", PlayerSnapshot::kHealthBits),
                               as_value("crouched", PlayerSnapshot::kCrouched),
                               as_value("editing", PlayerSnapshot::kEditing),
                               as_value("immune", PlayerSnapshot::kImmune)}),
       object_value("causes", causes)})});
}

}  // namespace
}  // namespace qek::test

int main() {
  using namespace qek;
  using test::print_packets;
  for (const int protocol : {1, 2}) {
    print_packets(protocol, "To the server", wire::ToHost());
    print_packets(protocol, "To a client", wire::ToClient());
  }
  print_packets(2, "To the server", wire::RacingToHost());
  print_packets(2, "To a client", wire::RacingToClient());
  print_packets(2, "To the server", wire::PeopleToHost());
  print_packets(2, "To a client", wire::PeopleToClient());
  test::print_run();
  test::print_bits();
}
