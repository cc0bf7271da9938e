#include "server/host/budgets.hpp"

#include <gmock/gmock.h>

#include "tests/support/simulated_match.hpp"

// By counts, on a simulated clock. bench/storms.js measures the same in time and memory.
namespace qek::test {
namespace {

Node noise_of_size(Random& random, int size) {
  if (size == kCellSize) return random.below(2) == 0 ? Node() : Node::solid(all_faces(0));
  Node::Children children;
  for (Node& child : children) child = noise_of_size(random, size / 2);
  return Node::subdivided(std::move(children));
}

// Copies of one 64-unit cube of noise, 135 KB each, in the sky.
Map noisy_map(int cubes) {
  Random random{1};
  const Node noise = noise_of_size(random, 64);
  Patch patch;
  for (int i = 0; i < cubes; ++i)
    patch.cubes.push_back({{{i % 16 * 64, 512, i / 16 * 64}, 64}, noise});
  return {.world = edited(Node(), patch)};
}

// Takes what it is sent as fast as it comes, or never.
struct CountingLink : host::Link {
  bool reads = true;
  std::vector<SharedBytes> unread;
  size_t sent_bytes = 0;
  std::string complaints;
  bool is_closed = false;

  void send(SharedBytes packet) override {
    sent_bytes += packet->size();
    if (packet->front() == wire::Notice::kType) complaints += text_of(*packet);
    if (!reads) unread.push_back(std::move(packet));
  }
  void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {
    is_closed = true;
    unread.clear();
  }
  size_t queued_bytes() const override { return reads ? 0 : sent_bytes; }

  void join(SimulatedMatch& match) {
    match.host.connect(*this, "192.0.2.9");
    say(match, wire::Extend{});
  }
  void say(SimulatedMatch& match, const wire::ToHost& packet) {
    match.host.receive(*this, wire::encode(packet));
  }
};

TEST(Budgets, AnEditorWhoRepaintsNoiseIsSlowedAndHoldsNobodyUp) {
  SimulatedMatch match(noisy_map(1));
  SimulatedClient& bystander = match.join("bystander");
  CountingLink painter;
  painter.join(match);
  uint16_t turn = 0;
  match.on_tick = [&] {
    const RegionEdit paint{
        EditOp::paint, {{0, 512, 0}, {64, 576, 64}}, static_cast<uint8_t>(++turn % 8)};
    painter.say(match, wire::Edit{turn, 0, paint});
  };
  for (int second = 0; second < 7; ++second) {
    match.run(0.7);
    bystander.client.edit(
        RegionEdit{EditOp::build, {{900, 16, second * 16}, {908, 24, second * 16 + 8}}});
    match.run(0.3);
    ASSERT_TRUE(bystander.client.replica().is_settled());
  }
  EXPECT_LT(match.host.counters().edits, 7 + 35U);
  EXPECT_GT(match.host.counters().refused_edits, 60U) << "those that had waited five seconds";
}

TEST(Budgets, FetchingTheMapOverAndOverGetsFourMebibytesASecond) {
  CountingLink greedy;
  SimulatedMatch match(noisy_map(24));
  greedy.join(match);
  match.on_tick = [&] { greedy.say(match, wire::FetchMap{}); };
  match.run(8);
  EXPECT_LT(greedy.sent_bytes, (32 + 8 * 4 + 4) * host::budget::kMebibyte);
  EXPECT_GT(greedy.sent_bytes, 32 * host::budget::kMebibyte);
}

TEST(Budgets, GuestsWhoNeverReadHoldOnlyAFewCopiesOfTheMap) {
  std::array<CountingLink, 8> guests;
  CountingLink editor;
  SimulatedMatch match(noisy_map(230));
  editor.join(match);
  uint16_t turn = 0;
  for (CountingLink& guest : guests) {
    editor.say(match, wire::Edit{++turn, 0,
                                 RegionEdit{EditOp::build,
                                            {{900, 16, 900}, {908, 24, 908}},
                                            static_cast<uint8_t>(turn)}});
    match.run(0.1);
    guest.reads = false;
    guest.join(match);
    match.run(1.2);
    ASSERT_GT(guest.sent_bytes, 30'000'000U) << "a newcomer still gets the map";
    EXPECT_LE(std::count_if(guests.begin(), guests.end(),
                            [](auto& each) { return !each.unread.empty(); }),
              4);
  }
  EXPECT_FALSE(editor.is_closed);
}

TEST(Budgets, UploadsThatNeverEndAreRefusedOrGivenUp) {
  std::array<CountingLink, 3> admins;
  SimulatedMatch match;
  for (CountingLink& admin : admins) {
    admin.join(match);
    admin.say(match, wire::UploadPiece{"large", 32 << 20, 0, Bytes(100)});
  }
  EXPECT_THAT(admins[2].complaints, testing::HasSubstr("busy with other uploads"));
  EXPECT_THAT(admins[0].complaints, testing::Not(testing::HasSubstr("upload")));
  match.run(31);
  EXPECT_THAT(admins[0].complaints, testing::HasSubstr("took too long"));
}

TEST(Budgets, LargeMapsCannotBeLoadedWithoutPause) {
  CountingLink admin;
  SimulatedMatch match;
  match.store.add("large", noisy_map(230));
  admin.reads = false;
  admin.sent_bytes = 100'000;  // so that it is sent no map
  admin.join(match);
  for (int load = 0; load < 4; ++load) admin.say(match, wire::ConsoleLine{"load large"});
  match.run(0.5);
  EXPECT_THAT(admin.complaints, testing::HasSubstr("too many large maps"));
}

}  // namespace
}  // namespace qek::test
