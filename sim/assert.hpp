#pragma once

// QEK_ASSERT states what only a mistake of ours could make false. Input from outside is checked
// and refused instead. It is on where QEK_ASSERTIONS is defined: in tests, sanitizers and fuzzers.
#ifdef QEK_ASSERTIONS
#define QEK_ASSERT(condition) \
  ((condition) ? void() : ::qek::assertion_failed(#condition, __FILE__, __LINE__))
#else
#define QEK_ASSERT(condition) static_cast<void>(false && (condition))
#endif

namespace qek {

[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace qek
