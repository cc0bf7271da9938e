#include "replay/build_name.hpp"

#include "schemas/text.hpp"

namespace qek::replay {

std::string build_name() {
#ifdef __clang__
  const std::string compiler = concat("clang ", __clang_major__, ".", __clang_minor__);
#else
  const std::string compiler = concat("gcc ", __GNUC__, ".", __GNUC_MINOR__);
#endif
#if defined(__wasm__)
  const char* target = "wasm32";
#elif defined(__x86_64__)
  const char* target = "x86_64";
#elif defined(__aarch64__)
  const char* target = "aarch64";
#else
  const char* target = "another processor";
#endif
  return concat("qek ", QEK_VERSION, ", ", compiler, ", ", target);
}

}  // namespace qek::replay
