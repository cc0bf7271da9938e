#pragma once

#include <emscripten/emscripten.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <tuple>

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/values.hpp"

// Finds and runs the calls of a program's list. Each program's main.cpp exports these two steps to
// page/bridge/program.js, as `find_call` and `run_call`.
namespace qek::web {

#define QEK_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

// Text and bytes stay in JavaScript until they are read, and have no number here.
using Arguments = std::array<double, 5>;

namespace detail {

// -1 if it is not among them.
inline int index_of_passed_name(std::span<const char* const> names, int position) {
  const auto found = std::find(names.begin(), names.end(), PassedBytes{position}.read_text());
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

template <class Parameter>
Parameter read_argument(double number, int position) {
  if constexpr (std::is_same_v<Parameter, double> || std::is_same_v<Parameter, bool>) {
    return static_cast<Parameter>(number);
  } else if constexpr (std::is_same_v<Parameter, int>) {
    return std::isnan(number) ? 0 : static_cast<int>(std::clamp<double>(number, INT_MIN, INT_MAX));
  } else if constexpr (std::is_same_v<Parameter, std::string>) {
    return PassedBytes{position}.read_text();
  } else if constexpr (std::is_enum_v<Parameter>) {
    constexpr std::array kNames = names_of(message::Names<Parameter>());
    return static_cast<Parameter>(std::max(index_of_passed_name(kNames, position), 0));
  } else {
    return PassedBytes{position};
  }
}

template <class App, class Returned, class... Parameters>
bool run_function(Returned (*function)(App&, Parameters...), App& app, const Arguments& arguments) {
  static_assert(sizeof...(Parameters) <= std::tuple_size_v<Arguments>);
  const auto run = [&]<size_t... At>(std::index_sequence<At...> /*positions*/) {
    return function(app, read_argument<std::decay_t<Parameters>>(arguments[At], At)...);
  };
  if constexpr (std::is_void_v<Returned>) {
    run(std::index_sequence_for<Parameters...>());
    return false;
  } else {
    return run(std::index_sequence_for<Parameters...>());
  }
}

}  // namespace detail

// The index of the call whose name is the first argument, or -1.
template <auto... Functions>
int find_in(const std::tuple<Call<Functions>...>& calls) {
  return detail::index_of_passed_name(std::array{std::get<Call<Functions>>(calls).name...}, 0);
}

template <class App, auto... Functions>
bool run_in(const std::tuple<Call<Functions>...>& /*calls*/, int index, App& app,
            const Arguments& arguments) {
  static constexpr std::array kRunners{+[](App& its_app, const Arguments& its_arguments) {
    return detail::run_function(Functions, its_app, its_arguments);
  }...};
  return kRunners[index](app, arguments);
}

}  // namespace qek::web
