#pragma once

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"

namespace qek::importer {

inline constexpr std::string_view kGzipMagic = "\x1F\x8B";

// Whether the file starts with `magic`, or is cut short within it.
inline bool may_start_with(ByteView file, std::string_view magic) {
  return magic.starts_with(text_of(file).substr(0, magic.size()));
}

Result<Bytes> gunzip(ByteView file, size_t max_bytes);

}  // namespace qek::importer
