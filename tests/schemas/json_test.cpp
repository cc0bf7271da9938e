#include "schemas/json.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace qek::test {
namespace {

std::string json_of(const auto& value) {
  JsonWriter json;
  json.value(value);
  return json.text();
}

TEST(JsonWriter, PutsCommasOnlyBetweenValues) {
  JsonWriter json;
  json.object([&] {
    json.key("none").array([] {});
    json.field("ends:", "{[:");
    json.key("some").array([&] {
      json.object([] {});
      json.value(true);
      json.literal("null");
      json.value(uint8_t{7});
    });
  });
  EXPECT_EQ(json.text(), R"({"none":[],"ends:":"{[:","some":[{},true,null,7]})");
}

TEST(JsonWriter, AFloatIsItsShortestDecimalOrNull) {
  EXPECT_EQ(json_of(1.6F), "1.6");
  EXPECT_EQ(json_of(-280.0F), "-280");
  EXPECT_EQ(json_of(NAN), "null");
  EXPECT_EQ(json_of(-INFINITY), "null");
}

TEST(JsonWriter, AnyBytesMakeAValidString) {
  EXPECT_EQ(json_of("\"\\\n\x7f\u00e9"), "\"\\\"\\\\\\u000a\\u007f\u00e9\"");
  EXPECT_EQ(json_of("a\xff"), R"("a\u00ff")");
}

}  // namespace
}  // namespace qek::test
