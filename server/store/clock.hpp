#pragma once

#include <cstdint>
#include <string>

namespace qek::store {

// Since 1970, UTC.
int64_t now_ms();

// `format` is strftime's.
std::string format_utc(int64_t time_ms, const char* format);

// Such as "20261225-051720-123", which sorts by age.
std::string time_for_name(int64_t time_ms);

}  // namespace qek::store
