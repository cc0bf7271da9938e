#pragma once

#include <concepts>
#include <utility>

// Converts to its own type only, so that it cannot fill a struct's field of another type.
template <class T>
class Exactly {
 public:
  explicit Exactly(T&& value) : value_(std::move(value)) {}

  template <std::same_as<T> Same>
  operator Same() && {
    return std::move(value_);
  }

 private:
  T value_;
};
