#pragma once

#include "replay/inspect.hpp"

namespace qek::replay {

// One field that two states, or two inputs, disagree on.
struct Difference {
  struct Side {
    std::string value = "absent";
    std::string bits;  // of a number, in hexadecimal

    static void list_fields(auto&& field) {
      field("value", &Side::value);
      field("bits", &Side::bits);
    }
  };

  std::string entity;
  std::string field;
  Side left;
  Side right;
  std::optional<Box> box;  // around all that differs, when both sides have the world itself

  static void list_fields(auto&& field) {
    field("entity", &Difference::entity);
    field("field", &Difference::field);
    field("left", &Difference::left);
    field("right", &Difference::right);
    field("box", &Difference::box);
  }
};
using Differences = std::vector<Difference>;

// An entity that only one side has is named once, by its first field.
Differences differences(const Value& left, const Value& right,
                        std::string_view entity = kMatchEntity);
Differences differences(const State& left, const State& right);

// Those of the first input that differs between two lists of them.
Differences input_differences(const Value& left, const Value& right);

}  // namespace qek::replay
