#pragma once

#include <string>

#include "schemas/bytes.hpp"

// From JavaScript to C++. The other half is page/bridge/program.js.
//
// A call is a function whose first parameter is its program's App. Each of the others is a bool, an
// int, a double, a std::string, an enum or PassedBytes, and it returns a bool or nothing. Its
// program's interface.hpp lists it, and the scripts' types are generated from that list.
namespace qek::web {

template <auto Function>
struct Call {
  const char* name;
  const char* parameters = "";  // their names, with a space between
};

// A Uint8Array argument. It can be read until its call returns.
struct PassedBytes {
  int position = 0;

  Bytes read(Bytes reused = {}) const;
  std::string read_text() const;
};

}  // namespace qek::web
