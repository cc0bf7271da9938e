#include <gmock/gmock.h>

#include "schemas/map_file.hpp"
#include "sim/world/query.hpp"
#include "tests/support/requests.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

bool comes_to_agree(SimulatedMatch& match) {
  const auto agrees = [&](const SimulatedClient& each) {
    return each.client.replica().is_settled() && each.client.map() == match.host.state().map;
  };
  match.run(0.5);
  return match.run_until(
      [&] { return std::all_of(match.clients.begin(), match.clients.end(), agrees); });
}

bool has_block(const Map& map, int place) {
  return !leaf_at(map.world, block_edit(place).box.min).node->is_empty();
}

Result<> good_disk(const std::string& /*name*/, const Map& /*map*/) { return {}; }
Result<> full_disk(const std::string& /*name*/, const Map& /*map*/) {
  return fail("the disk is full");
}

TEST(SharedEditing, EveryoneEndsWithTheSameMapHoweverEditsInterleave) {
  check_property(25, [] {
    SimulatedMatch match({}, {.seed = uint64_t(any_int(1, 1000)), .bots = 0});
    std::vector<SimulatedClient*> editors;
    int whole_maps = 0;
    for (const double round_trip_ms : {10, 120, 300}) {
      editors.push_back(&match.join("editor", {round_trip_ms, round_trip_ms / 3}));
      editors.back()->tamper = [&](Bytes& packet) {
        whole_maps += packet[0] == wire::MapFull::kType;
      };
    }
    for (int requests = 0; requests < 60; ++requests) {
      editors[any_int(0, 2)]->client.edit(any_request());
      if (any_int(0, 9) == 9) match.store.on_write = full_disk;
      match.run(any_int(0, 3) * 0.01);
      if (any_bool()) match.store.on_write = good_disk;
    }
    RC_ASSERT(comes_to_agree(match));
    RC_ASSERT(whole_maps == 0);
  });
}

TEST(SharedEditing, ALoneEditorSeesAtOnceExactlyWhatTheHostWillDo) {
  check_property(15, [] {
    SimulatedMatch match;
    client::Client& editor = match.join("editor", {.round_trip_ms = 300}).client;
    for (int requests = 0; requests < 60; ++requests) {
      editor.edit(any_request());
      const Map shown = editor.map();
      match.run(any_int(0, 5) * 0.01);
      RC_ASSERT((editor.map() == shown));
    }
    const Map shown = editor.map();
    RC_ASSERT(comes_to_agree(match));
    RC_ASSERT((match.host.state().map == shown));
  });
}

TEST(SharedEditing, ARefusedEditShowsAtOnceAndIsTakenBackWithTheReason) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann");
  ann.client.edit(block_edit(0));
  ASSERT_TRUE(comes_to_agree(match));
  match.store.on_write = full_disk;
  ann.client.edit(block_edit(1));
  ann.client.edit(Undo{});
  ann.client.edit(Undo{});
  ann.client.edit(block_edit(2));
  EXPECT_TRUE(has_block(ann.client.map(), 2));
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_EQ(ann.client.map(), with_change({}, block_edit(0)));
  EXPECT_TRUE(ann.was_told("the disk is full"));

  match.store.on_write = good_disk;
  ann.client.edit(Undo{});
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_TRUE(ann.client.map().world.is_empty());
}

TEST(SharedEditing, AfterAnyRefusalsAPasteAndAnUndoStillDoWhatTheyShow) {
  check_property(40, [] {
    SimulatedMatch match;
    client::Client& editor = match.join("editor").client;
    for (int requests = 0; requests < 30; ++requests) {
      editor.edit(requests % 3 == 2 ? Copy{any_corner_box()} : any_request());
      match.store.on_write = any_bool() ? full_disk : good_disk;
      match.run(any_int(0, 1) * 0.02);
    }
    RC_ASSERT(comes_to_agree(match));
    match.store.on_write = good_disk;
    for (const EditRequest& request : {EditRequest(Undo{}), EditRequest(Paste{{512, 512, 512}})}) {
      editor.edit(request);
      const Map shown = editor.map();
      RC_ASSERT(comes_to_agree(match));
      RC_ASSERT((editor.map() == shown));
    }
  });
}

TEST(SharedEditing, ACopyThatIsRolledBackWithAFailedEditIsRefusedToo) {
  SimulatedMatch match(with_change({}, block_edit(0)));
  client::Client& editor = match.join("editor").client;
  match.store.on_write = full_disk;
  editor.edit(block_edit(1));
  editor.edit(Copy{block_edit(0).box});
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_FALSE(editor.replica().workbench().clipboard());
}

TEST(SharedEditing, UndoTakesBackOnlyYourOwnEdit) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann");
  SimulatedClient& bob = match.join("bob");
  ann.client.edit(block_edit(0));
  ASSERT_TRUE(comes_to_agree(match));
  bob.client.edit(block_edit(1));
  ASSERT_TRUE(comes_to_agree(match));
  ann.client.edit(Undo{});
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_EQ(bob.client.map(), with_change({}, block_edit(1)));
}

TEST(SharedEditing, TwoHundredAndFiftyEditsUndoAfterAReload) {
  SimulatedMatch match;
  SimulatedClient& before = match.join("ann", {.token = "ann's secret"});
  for (int place = 0; place < 250; ++place) before.client.edit(block_edit(place));
  ASSERT_TRUE(comes_to_agree(match));
  match.host.disconnect(before);
  match.clients.clear();

  SimulatedClient& after = match.join("ann", {.token = "ann's secret"});
  EXPECT_TRUE(has_block(after.client.map(), 249));
  for (int place = 0; place < 250; ++place) after.client.edit(Undo{});
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_TRUE(after.client.map().world.is_empty());
}

TEST(SharedEditing, AWrongHashFetchesTheMapAgainAndLosesNoEdit) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann", {.round_trip_ms = 100});
  ann.client.edit(block_edit(0));
  ASSERT_TRUE(comes_to_agree(match));
  int changes = 0;
  int whole_maps = 0;
  ann.tamper = [&](Bytes& packet) {
    if (packet[0] == wire::MapChanged::kType && ++changes == 1) packet.back() ^= 1;
    whole_maps += packet[0] == wire::MapFull::kType;
  };
  for (int place = 1; place <= 20; ++place) {
    ann.client.edit(block_edit(place));
    match.run(0.02);
  }
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_EQ(whole_maps, 1);
  EXPECT_EQ(solid_volume(ann.client.map().world), 21 * 8 * 8 * 8);

  // It missed some of its own steps, and must not show an older one being undone in their place.
  for (int place = 20; place > 0; --place) {
    ann.client.edit(Undo{});
    ASSERT_TRUE(has_block(ann.client.map(), 0));
  }
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_EQ(ann.client.map(), with_change({}, block_edit(0)));
}

TEST(SharedEditing, AnEditOnItsWayNeverLandsOnAMapLoadedMeanwhile) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann", {.round_trip_ms = 400});
  SimulatedClient& bob = match.join("bob");
  ann.client.edit(block_edit(0));
  bob.client.run_on_host("blankmap fresh");
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_EQ(ann.client.replica().name(), "fresh");
  EXPECT_TRUE(ann.client.map().world.is_empty());
  EXPECT_TRUE(ann.was_told("another map was loaded"));
}

TEST(SharedEditing, TheClipboardCarriesOverToAnotherMapButHistoryDoesNot) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann");
  ann.client.edit(block_edit(0));
  ann.client.edit(Copy{block_edit(0).box});
  match.ask(ann, "blankmap fresh");
  ASSERT_TRUE(comes_to_agree(match));
  ann.client.edit(Undo{});
  ann.client.edit(Paste{block_edit(3).box.min});
  EXPECT_TRUE(has_block(ann.client.map(), 3));
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_TRUE(has_block(ann.client.map(), 3));
  EXPECT_TRUE(ann.was_told("nothing to undo"));
}

TEST(SharedEditing, EditorsSeeEachOtherFly) {
  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann");
  SimulatedClient& bob = match.join("bob");
  ann.held.buttons = button::kEditing | button::kJump;
  match.run(1);
  const client::ScenePlayer& seen = bob.scene.players.at(1);
  EXPECT_TRUE(seen.editing);
  EXPECT_GT(seen.position.y, 250);
}

TEST(SharedEditing, ADownloadedMapUploadsInPiecesWithItsSpawnsAndRules) {
  Map made{.spawns = {{{100, 16, 200}, kQuarterTurn}}, .bots = 0};
  made.rules.gravity = 450;
  made.world = edited({}, RegionEdit{EditOp::build, {{0, 504, 0}, {1024, 512, 1024}}, 2});
  const Bytes file = encode_map_download(made);
  ASSERT_GT(file.size(), 20 * host::kMaxClientMessageBytes);

  SimulatedMatch match;
  SimulatedClient& ann = match.join("ann");
  SimulatedClient& bob = match.join("bob");
  ann.client.upload_map("dropped", file);
  ASSERT_TRUE(match.run_until([&] { return bob.client.replica().name() == "dropped"; }));
  EXPECT_EQ(bob.client.map(), made);
}

TEST(SharedEditing, ABadOrUnprivilegedUploadSaysWhyAndChangesNothing) {
  const Map map = with_change({}, block_edit(0));
  SimulatedMatch match(map, {.bots = 0}, {.password = "pw"});
  SimulatedClient& ann = match.join("ann");
  const std::string_view script = "build 0 0 0 8 8 8\nbiuld 1\n";
  const Bytes file(script.begin(), script.end());
  ann.client.upload_map("test", file);
  match.run(0.5);
  EXPECT_TRUE(ann.was_told("only an admin"));
  match.ask(ann, "login pw");
  ann.client.upload_map("test", file);
  ASSERT_TRUE(comes_to_agree(match));
  EXPECT_TRUE(ann.was_told("line 2"));
  EXPECT_EQ(ann.client.map(), map);
}

}  // namespace
}  // namespace qek::test
