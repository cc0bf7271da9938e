#pragma once

#include <cstdint>
#include <string>

namespace qek::store {

// Since 1970, UTC.
int64_t now_ms();

// `format` is strftime's.
std::string format_utc(int64_t time_ms, const char* format);

}  // namespace qek::store
