#include "schemas/crc32.hpp"

#include <gtest/gtest.h>

namespace qek::test {
namespace {

TEST(Crc32, GivesTheStandardCheckValue) {
  EXPECT_EQ(crc32_of(bytes_of("123456789")), 0xCBF43926);
  EXPECT_EQ(crc32_of({}), 0);
}

}  // namespace
}  // namespace qek::test
