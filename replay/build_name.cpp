#include "replay/build_name.hpp"

#include "replay/commit.hpp"

#define QEK_QUOTED(text) #text
#define QEK_DOTTED(major, minor) QEK_QUOTED(major) "." QEK_QUOTED(minor)

#ifdef __clang__
#define QEK_COMPILER "clang " QEK_DOTTED(__clang_major__, __clang_minor__)
#else
#define QEK_COMPILER "gcc " QEK_DOTTED(__GNUC__, __GNUC_MINOR__)
#endif

#if defined(__wasm__)
#define QEK_PROCESSOR "wasm32"
#elif defined(__x86_64__)
#define QEK_PROCESSOR "x86_64"
#elif defined(__aarch64__)
#define QEK_PROCESSOR "aarch64"
#else
#define QEK_PROCESSOR "another processor"
#endif

namespace qek::replay {

// qek::commit replaces it, so a new commit relinks only the programs that name theirs.
[[gnu::weak]] const char* build_commit() { return ""; }

std::string build_name() {
  std::string name = "qek " QEK_VERSION ", " QEK_COMPILER ", " QEK_PROCESSOR;
  if (*build_commit() != '\0') name.append(", commit ").append(build_commit());
  return name;
}

}  // namespace qek::replay
