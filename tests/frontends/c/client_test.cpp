// A qek_client against the real host, with the simulated match's clock.

#include "api.hpp"
#include "tests/support/simulated_match.hpp"

namespace qek::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class CClient : public testing::Test, public host::Link {
 protected:
  CClient() { must(qek_client_view(client, &view)); }

  void enter() {
    match.on_tick = [this] { run_frame(); };
    match.host.connect(*this, "192.0.2.7");
    must(qek_client_set_playing(client, true));
    match.run(1);
  }

  void send(SharedBytes packet) override { down.put(*packet, match.now() + 0.03); }
  void close(host::CloseCode /*code*/, std::string_view reason) override { FAIL() << reason; }
  size_t queued_bytes() const override { return 0; }

  void run_frame() {
    while (const auto packet = down.take(match.now())) {
      must(qek_client_receive(client, packet->data(), packet->size()));
    }
    must(qek_client_advance(client, 1.0 / kTicksPerSecond, &held, sizeof held));
    for (const qek_event& event : list_of(qek_view_events, view)) events.push_back(event.kind);
    const uint8_t* packet = nullptr;
    size_t size = 0;
    while (must(qek_client_take_packet(client, &packet, &size)), size > 0) {
      match.host.receive(*this, {packet, size});
    }
  }

  qek_client_status status() const {
    qek_client_status found{};
    must(qek_client_get_status(client, &found, sizeof found));
    return found;
  }

  const qek_client_options options{.name = "Cee"};
  std::shared_ptr<qek_client> handle =
      made(qek_client_destroy, qek_client_create, &options, sizeof options);
  qek_client* client = handle.get();
  qek_view* view = nullptr;
  qek_command held{};
  Pipe down;
  std::vector<uint32_t> events;
  SimulatedMatch match;
};

TEST_F(CClient, ShowsAnEmptyMatchUntilItIsReady) {
  must(qek_client_advance(client, 1, &held, sizeof held));
  EXPECT_FALSE(status().is_ready);
  EXPECT_TRUE(list_of(qek_view_players, view).empty());
  const qek_edit edit{QEK_EDIT_BUILD, {0, 0, 0}, {8, 8, 8}};
  EXPECT_EQ(message_of(qek_client_edit(client, &edit, sizeof edit)), "the map has yet to arrive");
  EXPECT_THAT(message_of(qek_client_edit(client, nullptr, sizeof edit)), HasSubstr("NULL"));
  EXPECT_THAT(message_of(qek_client_edit(nullptr, &edit, sizeof edit)), HasSubstr("NULL"));
  uint64_t hash = 0;
  EXPECT_THAT(message_of(qek_view_hash(view, &hash)), HasSubstr("a client has no hash"));
}

TEST_F(CClient, PredictsARocketJumpBeforeTheHostAnswersAndIsNeverCorrected) {
  enter();
  const uint32_t me = status().player;
  const float floor = player_of(view, me).position.y;
  held = {.pitch = -2, .buttons = QEK_BUTTON_JUMP | QEK_BUTTON_FIRE};
  run_frame();
  run_frame();
  EXPECT_GT(player_of(view, me).position.y, floor);
  EXPECT_THAT(events, Contains(QEK_EVENT_FIRED));
  held = {};
  match.run(3);
  EXPECT_GT(status().acknowledged_commands, 200);
  EXPECT_EQ(status().corrections, 0);
}

TEST_F(CClient, KnowsTheOthersByNameAndSeesTheirRockets) {
  SimulatedClient& ann = match.join("Ann");
  enter();
  ann.held = {{.pitch = kQuarterTurn}, button::kFire};
  match.run(0.4);
  const std::vector<qek_player> players = list_of(qek_view_players, view);
  ASSERT_EQ(players.size(), 2);
  EXPECT_STREQ(players[0].name, "Ann");
  EXPECT_STREQ(players[1].name, "Cee");
  EXPECT_NEAR(players[0].position.x, match.player(ann).body.position.x, 0.1);
  const std::vector<qek_rocket> rockets = list_of(qek_view_rockets, view);
  ASSERT_EQ(rockets.size(), 1);
  EXPECT_EQ(rockets[0].owner, ann.client.id());
  EXPECT_FLOAT_EQ(rockets[0].velocity.y, Rules().rocket_speed);
}

TEST_F(CClient, EditsChatsAndHears) {
  enter();
  const qek_edit edit{QEK_EDIT_BUILD, {600, 16, 600}, {664, 80, 664}, 3};
  must(qek_client_edit(client, &edit, sizeof edit));
  must(qek_client_console(client, "say <hello>"));
  match.run(0.5);
  const auto map = made(qek_map_destroy, qek_view_map, view);
  qek_map_info info{};
  must(qek_map_get_info(map.get(), &info, sizeof info));
  EXPECT_EQ(info.world_hash, match.host.state().map.world.hash());
  EXPECT_NE(info.world_hash, Node().hash());

  std::vector<std::string> chat;
  qek_notice notice{};
  while (must(qek_client_take_notice(client, &notice, sizeof notice)), notice.kind != 0) {
    if (notice.kind == QEK_NOTICE_CHAT) chat.emplace_back(notice.text);
  }
  EXPECT_THAT(chat, testing::ElementsAre(HasSubstr("<hello>")));
}

TEST_F(CClient, ABadPacketIsAnErrorAndPlayGoesOn) {
  enter();
  qek_error* error = qek_client_receive(client, "\x21\1", 2);
  EXPECT_EQ(qek_error_kind(error), QEK_ERROR_BAD_DATA);
  qek_error_destroy(error);
  const uint64_t acknowledged = status().acknowledged_commands;
  match.run(0.5);
  EXPECT_GT(status().acknowledged_commands, acknowledged);
}

}  // namespace
}  // namespace qek::test
