#include "frontends/client/settings.hpp"

#include <gtest/gtest.h>

#include "tests/support/property.hpp"

namespace qek::client {
namespace {

TEST(Settings, EverySettingSurvivesARoundTrip) {
  Settings settings{.name = "Zoë; the 2nd",
                    .fov_degrees = 103.5F,
                    .sensitivity = 0.00123F,
                    .volume = 0,
                    .sky = Vec3(0.1F, 0.2F, 1),
                    .invert_mouse = true,
                    .netgraph = true,
                    .binds = {{"F5", "save a; load b"}, {"KeyG", "god"}}};
  ASSERT_TRUE(settings.keys.rebind(Action::jump, "Mouse2"));
  EXPECT_EQ(decode_settings(encode_settings(settings)), settings);
}

TEST(Settings, NothingRememberedGivesTheDefaults) {
  EXPECT_EQ(decode_settings(""), Settings());
  EXPECT_EQ(decode_settings(encode_settings({})), Settings());
}

TEST(Settings, AnyKeysThatRebindingReachesSurviveARoundTrip) {
  test::check_property(50, [] {
    Settings settings;
    const auto any_action = [] { return kActions[test::any_int(0, kActions.size() - 1)]; };
    for (int change = 0; change < 30; ++change) {
      const Action action = any_action().action;
      settings.keys.rebind(action, any_action().standard_key);
    }
    RC_ASSERT(decode_settings(encode_settings(settings)).keys.keys() == settings.keys.keys());
  });
}

TEST(Settings, ADamagedLineCostsNoOther) {
  Settings expected{.volume = 0.25F};
  ASSERT_TRUE(expected.keys.rebind(Action::jump, "KeyQ"));
  EXPECT_EQ(decode_settings("fov 500\nvolume 0.25\n\xff\nkey fire ControlLeft\nkey jump KeyQ"),
            expected);
}

TEST(Settings, NonsenseIsRefusedAndChangesNothing) {
  Settings settings;
  for (const char* line :
       {"", "fov", "fov 29", "fov 151", "fov nan", "sensitivity -1", "volume 2", "skybox 0 0",
        "skybox 0 0 2", "netgraph on", "key dance KeyQ", "key jump", "bind KeyG", "colour red"}) {
    EXPECT_FALSE(apply_setting(settings, line)) << line;
  }
  EXPECT_EQ(settings, Settings());
}

TEST(Settings, ABindCannotSmuggleInAnotherLine) {
  const Settings settings{.binds = {{"KeyG", "god\nfov 30"}}};
  EXPECT_EQ(decode_settings(encode_settings(settings)).fov_degrees, Settings().fov_degrees);
}

TEST(Settings, OfReleaseOneKeepTheirUseOfTheRestartKey) {
  const auto restart_key = [](std::string_view stored) {
    return decode_settings(stored).keys.key(Action::restart);
  };
  EXPECT_EQ(restart_key("key jump Space\n"), "KeyR");
  EXPECT_EQ(restart_key("bind KeyR kill\n"), "KeyV");
  EXPECT_EQ(restart_key("key jump KeyR\nkey crouch KeyV\n"), "KeyM");
  EXPECT_EQ(decode_settings("key jump KeyR\nkey crouch KeyV\n").keys.key(Action::jump), "KeyR");
}

}  // namespace
}  // namespace qek::client
