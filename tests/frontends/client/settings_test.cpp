#include "frontends/client/settings.hpp"

#include <gtest/gtest.h>

#include "frontends/client/take_until.hpp"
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
                    .touch_speed = 0.0125F,
                    .left_handed = true,
                    .rumble = false,
                    .sticks = {0.3F, 1.5F, 400},
                    .binds = {{"F5", "save a; load b"}, {"KeyG", "god"}}};
  ASSERT_TRUE(settings.keys.rebind(Action::jump, "Space", "Mouse2"));
  ASSERT_TRUE(settings.keys.rebind(Action::chat, "KeyT", ""));
  ASSERT_TRUE(settings.keys.rebind(Action::fire, "PadRT", ""));
  EXPECT_EQ(decode_settings(encode_settings(settings)), settings);
}

TEST(Settings, NothingRememberedGivesTheDefaults) {
  EXPECT_EQ(decode_settings(""), Settings());
  EXPECT_EQ(decode_settings(encode_settings({})), Settings());
}

TEST(Settings, OnlyWhatDiffersFromTheDefaultsIsStored) {
  EXPECT_EQ(encode_settings({}), "");
  Settings settings = decode_settings("fov 75\nvolume 1\nrumble 0\nkey forward KeyW\n");
  ASSERT_TRUE(settings.keys.rebind(Action::chat, "KeyT", "F9"));
  EXPECT_EQ(encode_settings(settings), "volume 1\nrumble 0\nkeys chat F9\n");
}

TEST(Settings, AControlStaysOnAKeyThatIsAlsoBound) {
  const Settings settings{.binds = {{"KeyR", "kill"}}};
  EXPECT_EQ(decode_settings(encode_settings(settings)), settings);
}

TEST(Settings, OfANewerReleaseAreKept) {
  const std::string newer = "bloom 1\nkeys grapple KeyV\nquality ultra\n";
  Settings settings = decode_settings(newer);
  ASSERT_TRUE(apply_setting(settings, "quality low"));
  EXPECT_EQ(encode_settings(settings), newer + "quality low\n");
}

TEST(Settings, AnyKeysThatRebindingReachesSurviveARoundTrip) {
  test::check_property(50, [] {
    Settings settings;
    const auto any_action = [] { return kActions[test::any_int(0, kActions.size() - 1)]; };
    const auto first_of = [](std::string_view keys) {
      return test::any_int(0, 3) == 0 ? "" : std::string(take_until(keys, ' '));
    };
    for (int change = 0; change < 30; ++change) {
      const Action action = any_action().action;
      settings.keys.rebind(action, first_of(settings.keys.keys(action)),
                           first_of(any_action().standard_keys));
    }
    RC_ASSERT(decode_settings(encode_settings(settings)).keys == settings.keys);
  });
}

TEST(Settings, ADamagedLineCostsNoOther) {
  Settings expected{.volume = 0.25F, .unread_lines = "fov 500\n\xff\n"};
  ASSERT_TRUE(expected.keys.rebind(Action::jump, "Space", "KeyZ"));
  EXPECT_EQ(decode_settings("fov 500\nvolume 0.25\n\xff\nkey fire ControlLeft\nkey jump KeyZ"),
            expected);
}

TEST(Settings, NonsenseIsRefusedAndChangesNothing) {
  Settings settings;
  for (const char* line :
       {"", "fov", "fov 29", "fov 151", "fov nan", "sensitivity -1", "volume 2", "skybox 0 0",
        "skybox 0 0 2", "netgraph on", "key dance KeyQ", "key jump", "bind KeyG", "colour red",
        "dead_zone 1", "stick_curve 0", "stick_speed nan", "touch_speed 0", "rumble 2"}) {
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
    return decode_settings(stored).keys.keys(Action::restart);
  };
  EXPECT_EQ(restart_key("key jump Space\n"), "KeyR PadY");
  EXPECT_EQ(restart_key("bind KeyR kill\n"), "KeyV PadY");
  EXPECT_EQ(restart_key("key jump KeyR\nkey crouch KeyV\n"), "KeyM PadY");
  EXPECT_EQ(decode_settings("key jump KeyR\nkey crouch KeyV\n").keys.action("KeyR", false),
            Action::jump);
}

TEST(Settings, OfReleaseOneKeepTheirKeysAndGainTheGamepads) {
  const KeyMap keys =
      decode_settings("key forward ArrowUp\nkey jump Mouse2\nkey crouch Space\nkey chat KeyK\n")
          .keys;
  EXPECT_EQ(keys.keys(Action::forward), "ArrowUp");
  EXPECT_EQ(keys.keys(Action::jump), "Mouse2 PadLB PadA");
  EXPECT_EQ(keys.keys(Action::crouch), "Space PadB");
  EXPECT_EQ(keys.keys(Action::rocket_jump), "KeyV PadLT PadRB");
  // In release 1 too, a control put the editor's tool on its key out of action, and no other.
  EXPECT_EQ(keys.keys(Action::slide_ahead), "");
  EXPECT_EQ(keys.keys(Action::carve), "Mouse2 PadLT");
  EXPECT_EQ(keys.keys(Action::paste), "KeyV");
  EXPECT_EQ(keys.keys(Action::try_here), "Numpad0");
}

}  // namespace
}  // namespace qek::client
