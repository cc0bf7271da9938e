#include "frontends/client/editor/editor.hpp"

#include <gmock/gmock.h>

#include "mapper.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/sweep.hpp"

namespace qek::client {
namespace {

using testing::HasSubstr;

TEST_F(Mapper, TheCursorMarksTheCubeUnderTheCrosshair) {
  look_at({324, 64, 324});
  ASSERT_EQ(overlay().marks.size(), 1U);
  EXPECT_EQ(overlay().marks[0].min, Vec3(320, 56, 320));
  EXPECT_EQ(overlay().marks[0].max, Vec3(328, 64, 328));
  look_at({330, 900, 400});
  EXPECT_TRUE(overlay().marks.empty());
}

TEST_F(Mapper, ALeftDragShowsItsBoxAndThenBuildsOneLayerOutward) {
  tap("Period", 2);
  look_at({324, 64, 324});
  hold("Mouse0");
  look_at({300, 64, 340});
  const Box box{{296, 64, 320}, {328, 72, 344}};
  EXPECT_EQ(focus(), box);
  EXPECT_EQ(map.world, bare);
  let_go("Mouse0");
  EXPECT_EQ(map.world, with_built(box, 2));
}

TEST_F(Mapper, ARightDragCarvesInwardFromAWall) {
  eye = {330, 40, 600};
  drag("Mouse2", {324, 44, 512}, {340, 28, 512});
  EXPECT_EQ(map.world, edited(bare, RegionEdit{EditOp::carve, {{320, 24, 504}, {344, 48, 512}}}));
}

TEST_F(Mapper, DraggingWithMPaintsJustTheFace) {
  tap("Digit5");
  hold("KeyM");
  drag("Mouse0", {324, 64, 324}, {332, 64, 324});
  let_go("KeyM");
  EXPECT_EQ(
      map.world,
      edited(bare, RegionEdit{EditOp::paint, {{320, 56, 320}, {336, 64, 328}}, 5, Face::pos_y}));
}

TEST_F(Mapper, AnEmptyMapIsBuiltUpFromTheFloorPlane) {
  map.world = {};
  drag("Mouse0", {324, 16, 324}, {324, 16, 324});
  EXPECT_EQ(differing_box({}, map.world), (Box{{320, 16, 320}, {328, 24, 328}}));
  drag("Mouse1", {404, 16, 324}, {404, 16, 324});
  tap("WheelDown", 2);
  EXPECT_EQ(solid_volume(map.world), 3 * 8 * 8 * 8);
  EXPECT_EQ(focus(), (Box{{400, 16, 320}, {408, 32, 328}}));
}

TEST_F(Mapper, ADragStopsAtTheWorldsEdgeAndSurvivesALookAtTheSky) {
  look_at({324, 64, 324});
  hold("Mouse0");
  look_at({324, 64, -900});
  look_at({324, 900, 0});
  EXPECT_EQ(focus().min.z, 0);
  EXPECT_EQ(focus().size().y, 8);
}

TEST_F(Mapper, TheGridStaysFromTwoTo512AndTheMaterialWraps) {
  EXPECT_EQ(editor.grid(), 8);
  tap("BracketLeft", 4);
  EXPECT_EQ(editor.grid(), 2);
  tap("WheelUp", 3);
  EXPECT_EQ(editor.grid(), 16);
  tap("BracketRight", 9);
  EXPECT_EQ(editor.grid(), 512);
  tap("Comma");
  EXPECT_EQ(editor.material(), 7);
}

TEST_F(Mapper, AButtonHeldWhenTheEditorOpensDoesNothing) {
  editor.set_open(false);
  look_at({324, 64, 324});
  hold("Mouse0");
  EXPECT_FALSE(editor.focus());
  editor.set_open(true);
  let_go("Mouse0");
  EXPECT_EQ(map.world, bare);
}

TEST_F(Mapper, ADragIsDroppedBySpaceTheOtherButtonLostFocusOrClosing) {
  const std::function<void()> interruptions[] = {[&] { tap("Space"); }, [&] { tap("Mouse2"); },
                                                 [&] { editor.let_go(); },
                                                 [&] { editor.set_open(false); }};
  for (const auto& interrupt : interruptions) {
    look_at({324, 64, 324});
    hold("Mouse0");
    interrupt();
    let_go("Mouse0");
    EXPECT_EQ(map.world, bare);
  }
}

TEST_F(Mapper, UndoesAndRedoes) {
  drag("Mouse0", {324, 64, 324}, {324, 64, 324});
  const Node built = map.world;
  tap("KeyU");
  EXPECT_EQ(map.world, bare);
  tap("KeyI");
  EXPECT_EQ(map.world, built);
}

TEST_F(Mapper, TheWheelPullsASelectionOutAndPushesItIn) {
  select_patch();
  tap("WheelDown", 3);
  const Box tower{{320, 64, 320}, {352, 88, 336}};
  EXPECT_EQ(map.world, with_built(tower));
  EXPECT_EQ(focus(), tower);
  tap("WheelUp", 5);
  EXPECT_EQ(map.world, edited(bare, RegionEdit{EditOp::carve, {{320, 48, 320}, {352, 64, 336}}}));
  tap("WheelDown", 2);
  EXPECT_EQ(map.world, bare);
}

TEST_F(Mapper, ASelectionTakesAnyDepthOnEitherSideOfItsSurface) {
  look_at({324, 64, 324});
  hold("KeyB");
  hold("Mouse0");
  tap("WheelUp", 2);
  let_go("Mouse0");
  EXPECT_EQ(focus(), (Box{{320, 40, 320}, {328, 64, 328}}));
  tap("WheelDown", 4);
  EXPECT_EQ(focus(), (Box{{320, 64, 320}, {328, 80, 328}}));
  look_at({340, 64, 340});
  tap("Mouse2");
  let_go("KeyB");
  EXPECT_EQ(focus(), (Box{{320, 56, 320}, {344, 80, 344}}));
  EXPECT_EQ(map.world, bare);
}

TEST_F(Mapper, FillsPaintsAndDeletesASelection) {
  select_patch();
  const Box box = focus();
  tap("Delete");
  EXPECT_EQ(map.world, edited(bare, RegionEdit{EditOp::carve, box}));
  tap("Digit3");
  tap("Enter");
  EXPECT_EQ(map.world, with_built(box, 3));
  tap("Digit4");
  tap("KeyM");
  EXPECT_EQ(map.world, with_built(box, 4));
}

TEST_F(Mapper, ASelectionMovesTurnsAndMirrorsAsItIsSeen) {
  select_patch();
  tap("WheelDown");
  tap("ArrowRight");
  tap("ArrowUp");
  tap("PageUp");
  EXPECT_EQ(map.world, with_built({{328, 72, 312}, {360, 80, 328}}));
  tap("KeyR");
  EXPECT_EQ(map.world, with_built({{336, 72, 304}, {352, 80, 336}}));
  author.ask(RegionEdit{EditOp::carve, {{336, 72, 304}, {344, 80, 336}}});
  tap("KeyH");
  EXPECT_EQ(map.world, with_built({{336, 72, 304}, {344, 80, 336}}));
}

TEST_F(Mapper, ARampClimbsAwayFromTheMapperAndCanHangUpsideDown) {
  select_patch();
  tap("WheelDown", 2);
  tap("KeyN");
  EXPECT_EQ(shape_of(test::cell_at(map.world, {320, 64, 320})).top, (Heights{128, 128, 0, 0}));
  tap("KeyJ");
  EXPECT_EQ(shape_of(test::cell_at(map.world, {320, 64, 320})).bottom, (Heights{0, 0, 127, 127}));
}

TEST_F(Mapper, APastePutsDownExactlyWhatItsPreviewShowed) {
  select_patch();
  tap("WheelDown", 2);
  tap("KeyN");
  tap("KeyC");
  EXPECT_EQ(editor.take_message(), "Copied 32 × 16 × 16.");
  tap("Delete");
  look_at({420, 64, 300});
  tap("KeyV");
  tap("KeyR");
  tap("KeyH");
  const Node preview = overlay().paste_preview.value();
  EXPECT_EQ(map.world, bare);
  EXPECT_EQ(focus(), (Box{{416, 64, 288}, {432, 80, 320}}));
  tap("Mouse0");
  EXPECT_EQ(edited(map.world, RegionEdit{EditOp::carve, floor}), preview);
  EXPECT_EQ(solid_volume(preview), 32 * 16 * 16 / 2);
  EXPECT_EQ(editor.mode(), EditMode::selected);
}

TEST(Paster, MirrorsWhatItShowsWhateverTurnsCameBefore) {
  for (const int axis : {0, 2}) {
    Paster paster;
    for (int step = 0; step < 9; ++step) {
      paster.turn(step);
      const Orientation before = placement_of(paster.request()).orientation;
      paster.mirror(axis);
      EXPECT_EQ(placement_of(paster.request()).orientation, before.mirrored(axis));
    }
  }
}

TEST_F(Mapper, TheWheelKeepsPushingTheSameCornerWhileTheSurfaceSinks) {
  editor.set_grid(32);
  look_at({348, 64, 348});
  hold("KeyQ");
  EXPECT_EQ(overlay().marks.back().kind, MarkKind::corner);
  tap("WheelUp", 6);
  EXPECT_EQ(changed(), (Box{{320, 32, 320}, {352, 64, 352}}));
  EXPECT_EQ(shape_of(test::cell_at(map.world, {320, 32, 320})).top, (Heights{128, 128, 32, 128}));
  tap("WheelDown", 6);
  EXPECT_EQ(map.world, bare);
}

TEST_F(Mapper, PullingAnEdgeOfAFullCubeRaisesASlopeOnTopOfIt) {
  editor.set_grid(32);
  look_at({336, 64, 322});
  hold("KeyF");
  tap("WheelDown", 4);
  EXPECT_EQ(shape_of(test::cell_at(map.world, {320, 64, 320})).top, (Heights{64, 64, 0, 0}));
  tap("WheelUp", 4);
  EXPECT_EQ(map.world, bare);
}

TEST_F(Mapper, APlatformThinnerThanTheGridCanBeSlopedToo) {
  map.world = edited({}, RegionEdit{EditOp::build, {{256, 16, 256}, {512, 32, 512}}});
  editor.set_grid(32);
  hold("KeyF");
  look_at({336, 32, 322});
  tap("WheelDown", 2);
  EXPECT_EQ(shape_of(test::cell_at(map.world, {320, 32, 320})).top, (Heights{32, 32, 0, 0}));
  look_at({400, 32, 322});
  tap("WheelUp", 2);
  EXPECT_EQ(shape_of(test::cell_at(map.world, {384, 16, 320})).top, (Heights{96, 96, 128, 128}));
}

TEST_F(Mapper, PPlacesAFreeSpawnPointOrRemovesTheOnePointedAt) {
  look_at({330, 64, 300});
  tap("KeyP");
  ASSERT_EQ(map.spawns, (std::vector<SpawnPoint>{{{330, 64, 300}, 0}}));
  EXPECT_EQ(overlay().spawns, map.spawns);
  tap("KeyP");
  EXPECT_TRUE(map.spawns.empty());

  eye = {330, 40, 600};
  look_at({330, 30, 512});
  tap("KeyP");
  EXPECT_TRUE(is_free(map.world, map.spawns.at(0).position));
}

TEST_F(Mapper, AKeyWithNothingToWorkOnSaysWhatToDo) {
  tap("KeyC");
  EXPECT_THAT(editor.take_message(), HasSubstr("Select something"));
  tap("KeyV");
  EXPECT_THAT(editor.take_message(), HasSubstr("Nothing to paste"));
}

TEST_F(Mapper, AnyKeysAtAllKeepTheSelectionInTheWorldAndEveryRequestWellFormed) {
  const std::vector<std::string_view> keys{
      "Mouse0", "Mouse1", "Mouse2", "WheelUp", "WheelDown", "WheelDown", "KeyB",
      "KeyQ",   "KeyF",   "KeyR",   "KeyV",    "KeyC",      "KeyH",      "KeyN",
      "KeyP",   "KeyU",   "Enter",  "PageUp",  "PageDown",  "ArrowLeft", "BracketRight"};
  test::check_property(20, [&] {
    map = {bare};
    editor = {};
    editor.set_open(true);
    editor.set_grid(64);
    for (int step = 0; step < 100; ++step) {
      aim = {uint16_t(test::any_int(0, UINT16_MAX)), int16_t(test::any_int(-kQuarterTurn, 0))};
      const std::string_view key = keys[test::any_int(0, int(keys.size()) - 1)];
      hold(key);
      if (test::any_int(0, 4) > 0) let_go(key);
      if (editor.focus()) RC_ASSERT(fits_in_world(focus()) && !focus().empty());
    }
    RC_ASSERT(std::exchange(refusals, {}).find("out of range") == std::string::npos);
  });
}

}  // namespace
}  // namespace qek::client
