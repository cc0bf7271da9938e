#pragma once

#include <gmock/gmock.h>

#include "frontends/client/editor/editor.hpp"
#include "frontends/client/input/key_map.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/sweep.hpp"
#include "tests/support/author.hpp"

namespace qek::client {

// A mapper above a floor that is 64 high, looking roughly along -z.
class Mapper : public testing::Test {
 protected:
  Mapper() { editor.set_open(true); }

  const Box floor{{256, 0, 256}, {512, 64, 512}};
  const Node bare = edited(Node{}, RegionEdit{EditOp::build, floor, 0});
  Map map{bare};
  test::Author author{map};
  Editor editor;
  Vec3 eye{330, 200, 450};
  Aim aim;
  std::string refusals;

  EditorContext view() const { return {map, author.bench, eye, aim}; }

  static Action action_of(std::string_view key) {
    return KeyMap().action(key, /*editing=*/true).value();
  }

  void look_at(Vec3 point) {
    aim = aim_along(point - eye);
    editor.follow(view());
  }
  void hold(std::string_view key) {
    editor.press(action_of(key), view());
    send();
  }
  void let_go(std::string_view key) {
    editor.release(action_of(key), view());
    send();
  }
  void tap(std::string_view key, int times = 1) {
    for (; times > 0; --times) {
      hold(key);
      let_go(key);
    }
  }
  void drag(std::string_view button, Vec3 from, Vec3 to) {
    look_at(from);
    hold(button);
    look_at(to);
    let_go(button);
  }
  void send() {
    for (const EditRequest& request : editor.take_requests()) refusals += author.ask(request);
    editor.follow(view());
  }

  // The surface from (320, 320) to (352, 336).
  void select_patch() { drag("Mouse1", {324, 64, 324}, {348, 64, 332}); }
  Box focus() const { return {editor.focus().value().min, editor.focus().value().max}; }
  Box changed() const { return differing_box(bare, map.world); }
  Node with_built(const Box& box, uint8_t material = 0) const {
    return edited(bare, RegionEdit{EditOp::build, box, material});
  }
  EditorOverlay overlay() const {
    EditorOverlay shown;
    editor.fill_overlay(map, shown);
    return shown;
  }
  void TearDown() override { EXPECT_EQ(refusals, ""); }
};

}  // namespace qek::client
