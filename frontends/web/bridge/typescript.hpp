#pragma once

#include <string>
#include <tuple>

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "schemas/text.hpp"

// A program's calls and messages as TypeScript. Only qek-bridge-types includes this.
namespace qek::web::typescript {

template <class Value>
std::string type_of(const std::string& indent) {
  if constexpr (std::is_void_v<Value>) {
    return "void";
  } else if constexpr (std::is_same_v<Value, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return "number";
  } else if constexpr (message::Text<Value>) {
    return "string";
  } else if constexpr (std::is_same_v<Value, PassedBytes>) {
    return "Uint8Array";
  } else if constexpr (std::is_same_v<Value, ByteView>) {
    return "Uint8Array<ArrayBuffer>";
  } else if constexpr (std::is_enum_v<Value>) {
    std::string names;
    for (const char* name : names_of(message::Names<Value>())) {
      names += concat(names.empty() ? "" : " | ", '"', name, '"');
    }
    return names;
  } else if constexpr (message::Optional<Value>) {
    return type_of<typename Value::value_type>(indent);
  } else if constexpr (requires { Value().begin(); }) {
    return concat("Array<", type_of<typename Value::value_type>(indent), '>');
  } else {
    std::string fields;
    message::Fields<Value>::list(
        Value(), [&]<class Field>(const char* name, const Field& /*field*/) {
          fields += concat(indent, "  ", name, message::Optional<Field> ? "?: " : ": ",
                           type_of<Field>(indent + "  "), ";\n");
        });
    return fields.empty() ? "{}" : concat("{\n", fields, indent, '}');
  }
}

// A parameter that has no name comes out as a syntax error, and so does a name too many.
template <class App, class Returned, class... Parameters>
std::string signature_of(std::type_identity<Returned (*)(App&, Parameters...)> /*function*/,
                         std::string_view names) {
  const auto take_name = [&] {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    return name;
  };
  std::string list;
  for (const std::string& type :
       std::initializer_list<std::string>{type_of<std::decay_t<Parameters>>("")...}) {
    list += concat(list.empty() ? "" : ", ", take_name(), ": ", type);
  }
  return concat('(', list, names.empty() ? "" : " ?", names, "): ", type_of<Returned>(""));
}

template <auto Function>
std::string member(Call<Function> call) {
  return call.name + signature_of(std::type_identity<decltype(Function)>(), call.parameters);
}

template <class Item>
std::string member(ViewTopic<Item> topic) {
  return concat(topic.name, sizeof(Item) == 1 ? ": Uint8Array" : ": Int32Array");
}

template <class Message>
std::string member(const Message& /*message*/) {
  return concat(Message::kTopic, ": ", type_of<Message>("  "));
}

// `members` is a tuple of calls, of view topics or of messages.
std::string interface(std::string_view name, const auto& members) {
  std::string text = concat("\nexport interface ", name, " {\n");
  std::apply([&](const auto&... each) { ((text += concat("  ", member(each), ";\n")), ...); },
             members);
  return text + "}\n";
}

}  // namespace qek::web::typescript
