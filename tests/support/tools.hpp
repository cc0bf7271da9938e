#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

namespace qek::test {

// CI installs every tool, so a skip there would only hide a test that no longer runs.
inline bool are_tools_required() {
  const char* setting = std::getenv("QEK_REQUIRE_TOOLS");
  return setting != nullptr && std::string_view(setting) == "ON";
}

}  // namespace qek::test

// Ends a test that lacks a tool. It is skipped, or fails if tools are required.
#define QEK_SKIP_WITHOUT_TOOL(reason)                                                 \
  do {                                                                                \
    if (qek::test::are_tools_required()) FAIL() << "QEK_REQUIRE_TOOLS: " << (reason); \
    GTEST_SKIP() << (reason);                                                         \
  } while (false)
