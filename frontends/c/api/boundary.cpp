#include "frontends/c/api/boundary.hpp"

#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "replay/build_name.hpp"

namespace qek::capi {
namespace {

// There may be no memory to make another, so this one is shared, and never destroyed.
const qek_error kOutOfMemory{QEK_ERROR_OUT_OF_MEMORY, "out of memory"};

qek_error* new_error() {
  try {
    throw;
  } catch (const qek_error& error) {
    return new qek_error(error);
  } catch (const std::runtime_error& error) {  // such as a path that the system cannot look up
    return new qek_error{QEK_ERROR_REFUSED, error.what()};
  }
}

}  // namespace

qek_error* current_error() noexcept {
  try {
    return new_error();
  } catch (...) {
    return const_cast<qek_error*>(&kOutOfMemory);
  }
}

ByteView read_bytes(const void* bytes, size_t size) {
  if (bytes == nullptr && size > 0) reject(QEK_ERROR_BAD_ARGUMENT, "the bytes are NULL");
  if (size > PTRDIFF_MAX) reject(QEK_ERROR_BAD_ARGUMENT, "the size of the bytes is negative");
  return {static_cast<const uint8_t*>(bytes), size};
}

std::string_view read_text(const char* text, const char* name) { return &required(text, name); }

Vec3 read_vector(qek_vec3 vector, const char* name) {
  if (!std::isfinite(vector.x) || !std::isfinite(vector.y) || !std::isfinite(vector.z)) {
    reject(QEK_ERROR_BAD_ARGUMENT, "the ", name, " is not finite");
  }
  return {vector.x, vector.y, vector.z};
}

uint32_t at_most(uint32_t value, uint32_t most, const char* name) {
  if (value > most)
    reject(QEK_ERROR_BAD_ARGUMENT, "`", name, "` is ", value, ", but at most ", most);
  return value;
}

void write_text(std::span<char> field, std::string_view text) {
  const std::string fitting = printable(text, field.size() - 1);
  std::memcpy(field.data(), fitting.c_str(), fitting.size() + 1);
}

}  // namespace qek::capi

const char* qek_build_name() {
  static const std::string kName = qek::replay::build_name();
  return kName.c_str();
}

uint32_t qek_error_kind(const qek_error* error) { return error != nullptr ? error->kind : 0; }

const char* qek_error_message(const qek_error* error) {
  return error != nullptr ? error->message.c_str() : "";
}

void qek_error_destroy(qek_error* error) {
  if (error != &qek::capi::kOutOfMemory) delete error;
}
