#include "frontends/client/scene/zone_labels.hpp"
#include "mapper.hpp"

namespace qek::client {
namespace {

class ZoneMapper : public Mapper {
 protected:
  const Zone& zone() const { return map.zones.list().at(0); }
  void make(ZoneKind kind) {
    select_patch();
    tap("KeyO");
    tap("WheelDown", static_cast<int>(kind));
  }
};

TEST_F(ZoneMapper, ASelectionOnTheFloorBecomesAZoneThatStandsOnIt) {
  make(ZoneKind::start);
  EXPECT_EQ(zone(), (Zone{ZoneKind::start, {{320, 64, 320}, {352, 128, 336}}}));
  EXPECT_EQ(editor.mode(), EditMode::zone);
  EXPECT_EQ(map.world, bare);
}

TEST_F(ZoneMapper, TheZoneAfterTheStartIsACheckpoint) {
  make(ZoneKind::start);
  tap("Space");
  select_patch();
  tap("KeyO");
  EXPECT_EQ(map.zones.list().at(1).kind, ZoneKind::checkpoint);
}

TEST_F(ZoneMapper, ItIsAimedTurnedMovedAndRemovedAndEachStepIsUndone) {
  make(ZoneKind::teleport);
  const Zone made = zone();
  look_at({400, 64, 300});
  tap("Mouse0");
  EXPECT_EQ(zone().target, Vec3(400, 64, 300));
  tap("KeyR", 3);
  EXPECT_EQ(zone().yaw, kQuarterTurn);
  tap("ArrowRight");
  EXPECT_EQ(zone().box.min, IVec3(328, 64, 320));
  hold("KeyB");
  tap("WheelUp");
  let_go("KeyB");
  EXPECT_EQ(zone().box.max.y, 120);
  tap("KeyU");
  EXPECT_EQ(focus(), zone().box) << "the choice follows an undo";
  tap("Delete");
  EXPECT_TRUE(map.zones.empty());
  tap("KeyU", 6);
  EXPECT_EQ(zone(), made);
  EXPECT_EQ(map.world, bare);
  EXPECT_EQ(refusals, "");
}

TEST_F(ZoneMapper, AZoneIsChosenByPointingAndAClickThatLetsGoBuildsNothing) {
  make(ZoneKind::reset);
  tap("Space");
  look_at({450, 64, 300});
  tap("KeyO");
  EXPECT_THAT(editor.take_message(), testing::HasSubstr("Point at a zone"));
  look_at({330, 100, 330});
  tap("KeyO");
  EXPECT_EQ(focus(), zone().box);
  tap("Mouse0");
  EXPECT_EQ(editor.mode(), EditMode::pointing);
  EXPECT_EQ(map.world, bare);
}

TEST_F(ZoneMapper, ASignIsPutUpWhereTheCrosshairIsAndThenReworded) {
  look_at({400, 64, 300});
  author.ask(editor.write_sign(map, " First ").value());
  editor.follow(view());
  author.ask(editor.write_sign(map, "Second").value());
  EXPECT_EQ(map.zones,
            Zones({{.kind = ZoneKind::sign, .target = {400, 112, 300}, .text = "Second"}}));
  editor.set_open(false);
  EXPECT_FALSE(editor.write_sign(map, "Third"));
}

TEST(ZoneLabels, AreThoseAheadAndInSightNearestFirst) {
  const auto sign = [](float z) {
    return Zone{.kind = ZoneKind::sign, .target = {100, 60, z}, .text = "Hi"};
  };
  Scene scene{.camera = {{100, 60, 500}},
              .world = edited({}, RegionEdit{EditOp::build, {{0, 0, 200}, {200, 200, 208}}})};
  scene.zones = Zones({sign(208),
                       sign(600),
                       sign(400),
                       sign(100),
                       {ZoneKind::checkpoint, {{90, 16, 300}, {110, 60, 302}}}});
  ZoneLabels labels;
  std::vector<size_t> chosen;
  for (const PlacedLabel& label : labels.choose(scene)) chosen.push_back(label.zone);
  EXPECT_THAT(chosen, testing::ElementsAre(2, 4, 0));
  EXPECT_EQ(label_texts(scene.zones).back(), "checkpoint 1");
}

}  // namespace
}  // namespace qek::client
