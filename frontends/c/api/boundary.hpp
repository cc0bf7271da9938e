#pragma once

#include <cstring>
#include <new>
#include <span>
#include <string>
#include <string_view>

#include "frontends/c/qek.h"
#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/math.hpp"

struct qek_error {  // NOLINT(readability-identifier-naming): qek.h names it.
  uint32_t kind = 0;
  std::string message;
};

// Where a caller's arguments are checked. A check throws a qek_error, which `guarded` returns.
namespace qek::capi {

template <class... Parts>
[[noreturn, gnu::cold]] void reject(uint32_t kind, const Parts&... parts) {
  throw qek_error{kind, concat(parts...)};
}

// For the exception that is being handled.
qek_error* current_error() noexcept;

qek_error* guarded(auto&& call) noexcept {
  try {
    call();
    return nullptr;
  } catch (...) {
    return current_error();
  }
}

template <class T>
T value_or_reject(Result<T> result, uint32_t kind) {
  if (!result) reject(kind, result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) reject(QEK_ERROR_BAD_ARGUMENT, "`", name, "` is NULL");
  return *pointer;
}

// C lets one kind of handle be passed for another, so each begins with its kind.
enum class HandleKind : uint32_t { map = 0x71656B00, view, sim, snapshot, replay, client, batch };

template <HandleKind kItsKind>
struct Handle {
  static constexpr HandleKind kKind = kItsKind;
  HandleKind kind = kKind;
};

inline bool is_of_kind(const void* handle, HandleKind kind) {
  return handle != nullptr && std::memcmp(handle, &kind, sizeof kind) == 0;
}

template <class T>
T& checked(T* handle) {
  if (!is_of_kind(handle, T::kKind)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "a handle is ",
           handle == nullptr ? "NULL" : "of the wrong kind");
  }
  return *handle;
}

template <class T>
void destroy(T* handle) {
  if (is_of_kind(handle, T::kKind)) delete handle;
}

// When a struct grows, give its first released size here, so that older programs keep working.
template <class Struct>
inline constexpr size_t kOldestSize = sizeof(Struct);

template <class Struct>
void check_size(size_t size) {
  if (size < kOldestSize<Struct> || size > sizeof(Struct)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "a struct's size is given as ", size, ", and this library's is ",
           sizeof(Struct), ": pass its sizeof, from a qek.h that is no newer than the library");
  }
}

template <class Struct>
Struct read_struct(const Struct* items, size_t size, const char* name, size_t index = 0) {
  check_size<Struct>(size);
  required(items, name);
  Struct copy{};
  std::memcpy(&copy, reinterpret_cast<const char*>(items) + index * size, size);
  return copy;
}

// Where the caller wants a struct, checked before any work is done.
template <class Struct>
class StructOutput {
 public:
  StructOutput(Struct* to, size_t size, const char* name) : to_(to), size_(size) {
    check_size<Struct>(size);
    required(to, name);
  }
  void write(const Struct& value) const { std::memcpy(to_, &value, size_); }

 private:
  void* to_;
  size_t size_;
};

// The same for a list.
template <class Struct>
class ListOutput {
 public:
  ListOutput(Struct* items, size_t size, size_t capacity, size_t* count)
      : items_(items), size_(size), capacity_(capacity), count_(required(count, "count")) {
    check_size<Struct>(size);
    if (items == nullptr && capacity > 0)
      reject(QEK_ERROR_BAD_ARGUMENT, "a list with room is NULL");
    count_ = 0;
  }
  void add(const Struct& item) {
    if (count_ < capacity_) std::memcpy(static_cast<char*>(items_) + count_ * size_, &item, size_);
    ++count_;
  }

 private:
  void* items_;
  size_t size_;
  size_t capacity_;
  size_t& count_;
};

// The same for bytes that a handle keeps.
class BytesOutput {
 public:
  BytesOutput(const uint8_t** bytes, size_t* size)
      : bytes_(required(bytes, "bytes")), size_(required(size, "size")) {}
  void lend(ByteView kept) const {
    bytes_ = kept.data();
    size_ = kept.size();
  }

 private:
  const uint8_t*& bytes_;
  size_t& size_;
};

ByteView read_bytes(const void* bytes, size_t size);
std::string_view read_text(const char* text, const char* name);
Vec3 read_vector(qek_vec3 vector, const char* name);
uint32_t at_most(uint32_t value, uint32_t most, const char* name);

inline qek_vec3 c_vector(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

// Printable, and cut to fit.
void write_text(std::span<char> field, std::string_view text);

}  // namespace qek::capi
