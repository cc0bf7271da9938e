#include "tests/release1/wire/common_fields.hpp"

namespace qek::test {
namespace {

void pin_flag(Pin& pin, bool& flag, bool value) { pin(flag, value, value ? "01" : "00"); }

TEST(Protocol1, PrivilegesKeepTheirBytes) {
  for (int turn = 0; turn < 3; ++turn) {
    pin_to_client<wire::Privileges>("20", [&](Pin& pin, auto& privileges) {
      pin_flag(pin, privileges.may_edit, turn == 0);
      pin_flag(pin, privileges.is_admin, turn == 1);
      pin_flag(pin, privileges.has_password, turn == 2);
    });
  }
}

TEST(Protocol1, ASnapshotKeepsItsBytes) {
  using wire::Glimpse;
  pin_to_client<wire::Snapshot>("21", [](Pin& pin, auto& snapshot) {
    pin(snapshot.tick, 0x81828384, "84838281");
    pin.length(snapshot.players, 3, "03");
    const std::array statuses{std::pair{Glimpse::kCrouched, "ff03"},
                              std::pair{Glimpse::kEditing, "ff05"},
                              std::pair{Glimpse::kImmune, "ff09"}};
    for (size_t i = 0; i < statuses.size(); ++i) {
      Glimpse& player = snapshot.players[i];
      pin(player.id, 9, "09");
      pin(player.x, 0x9192, "9291");
      pin(player.y, 0x9394, "9493");
      pin(player.z, 0x9596, "9695");
      pin_aim(pin, player.aim);
      pin(player.status, Glimpse::kHealthBits | statuses[i].first, statuses[i].second);
    }
    pin.length(snapshot.events, 0, "00");
  });
  EXPECT_EQ(Glimpse::kStepsPerUnit, 64);
}

template <class Kind>
void pin_event(std::string_view index, auto layout) {
  pin_to_client<wire::Snapshot>("21 00000000 00", [&](Pin& pin, wire::Snapshot& snapshot) {
    pin.length(snapshot.events, 2, "02");
    for (wire::PastEvent& past : snapshot.events) {
      pin(past.ticks_ago, 0x85, "85");
      layout(pin, pin.kind<Kind>(past.event, index));
    }
  });
}

TEST(Protocol1, EventsOfAFightKeepTheirBytes) {
  pin_event<Fired>("00", [](Pin& pin, auto& fired) {
    pin(fired.owner, 21, "15");
    pin_rocket(pin, fired.rocket);
  });
  pin_event<Exploded>("01", [](Pin& pin, auto& exploded) {
    pin(exploded.owner, 21, "15");
    pin(exploded.rocket, 0xC1C2C3C4, "c4c3c2c1");
    pin_position(pin, exploded.position);
    pin(exploded.struck, 22, "16");
  });
  pin_event<Pushed>("02", [](Pin& pin, auto& pushed) {
    pin(pushed.player, 21, "15");
    pin(pushed.by, 22, "16");
  });
  pin_event<Damaged>("03", [](Pin& pin, auto& damaged) {
    pin(damaged.victim, 21, "15");
    pin(damaged.attacker, 22, "16");
    pin(damaged.amount, 300, "2c01");
    pin_position(pin, damaged.from);
  });
  pin_event<Killed>("04", [](Pin& pin, auto& killed) {
    pin(killed.killer, 21, "15");
    pin(killed.victim, 22, "16");
  });
}

TEST(Protocol1, EventsOfMovementAndRoundsKeepTheirBytes) {
  pin_event<Spawned>("05", [](Pin& pin, auto& spawned) {
    pin(spawned.player, 21, "15");
    pin_spawn(pin, spawned.at);
  });
  pin_event<Displaced>("06", [](Pin& pin, auto& displaced) { pin(displaced.player, 21, "15"); });
  pin_event<Jumped>("07", [](Pin& pin, auto& jumped) { pin(jumped.player, 21, "15"); });
  pin_event<Landed>("08", [](Pin& pin, auto& landed) {
    pin(landed.player, 21, "15");
    pin(landed.speed, 1.5F, "0000c03f");
  });
  pin_event<RoundEnded>("09", [](Pin& pin, auto& ended) { pin(ended.winner, 21, "15"); });
  pin_event<RoundStarted>("0a", kNoFields);
}

void pin_player(Pin& pin, Player& player, int turn) {
  const std::array lives{std::pair{Life::waiting, "00"}, std::pair{Life::alive, "01"},
                         std::pair{Life::dead, "02"}};
  pin(player.id, 9, "09");
  pin(player.name, "Ann", "03 416e6e");
  pin_flag(pin, player.is_bot, turn == 0);
  pin(player.life, lives[turn].first, lives[turn].second);
  pin_position(pin, player.body.position);
  pin_velocity(pin, player.body.velocity);
  pin_flag(pin, player.body.on_ground, turn == 1);
  pin(player.body.push_ticks, 10, "0a");
  pin_aim(pin, player.aim);
  pin(player.buttons, 0x0155, "5501");
  pin_flag(pin, player.god, turn == 2);
  pin(player.health, 300, "2c01");
  pin(player.frags, 0x9192, "9291");
  pin(player.deaths, 0x9394, "9493");
  pin(player.commands, 0x95969798, "98979695");
  pin(player.reload_ticks, 0x0211, "1102");
  pin(player.protection_ticks, 0x0312, "1203");
  pin(player.respawn_ticks, 0x0413, "1304");
  pin.length(player.rockets, 2, "02");
  for (Rocket& rocket : player.rockets) pin_rocket(pin, rocket);
}

TEST(Protocol1, OwnStateKeepsItsBytes) {
  for (int turn = 0; turn < 3; ++turn) {
    pin_to_client<wire::OwnState>("22", [&](Pin& pin, auto& own) {
      pin(own.acknowledged, 0x81828384, "84838281");
      pin(own.spare_commands, -1, "ff");
      pin(own.causes, 0x15, "15");
      pin_player(pin, own.player, turn);
    });
  }
}

TEST(Protocol1, EachCauseKeepsItsBit) {
  EXPECT_EQ(wire::cause_bit(wire::Cause::other_player), 0x01);
  EXPECT_EQ(wire::cause_bit(wire::Cause::edit), 0x02);
  EXPECT_EQ(wire::cause_bit(wire::Cause::stall), 0x04);
  EXPECT_EQ(wire::cause_bit(wire::Cause::host_command), 0x08);
  EXPECT_EQ(wire::cause_bit(wire::Cause::local_tuning), 0x10);
  EXPECT_EQ(wire::cause_bit(wire::Cause::unexplained), 0x20);
}

TEST(Protocol1, TheRosterKeepsItsBytes) {
  pin_to_client<wire::Roster>("23", [](Pin& pin, auto& roster) {
    pin(roster.tick, 0x81828384, "84838281");
    pin(roster.round.ticks, 0x85868788, "88878685");
    pin(roster.round.intermission_ticks, 0x0189, "8901");
    pin(roster.round.winner, 21, "15");
    pin(roster.bot_skill, 4, "04");
    pin.length(roster.players, 2, "02");
    for (int turn = 0; turn < 2; ++turn) {
      wire::RosterEntry& entry = roster.players[turn];
      pin(entry.id, 9, "09");
      pin(entry.name, "Ann", "03 416e6e");
      pin_flag(pin, entry.is_bot, turn == 0);
      pin_flag(pin, entry.is_waiting, turn == 1);
      pin(entry.frags, 0x9192, "9291");
      pin(entry.deaths, 0x9394, "9493");
      pin(entry.ping_ms, 0x9596, "9695");
    }
  });
}

TEST(Protocol1, AnswersKeepTheirBytes) {
  using wire::NoticeKind;
  pin_to_client<wire::EditAnswer>("26", [](Pin& pin, auto& answer) {
    pin(answer.sequence, 0x8182, "8281");
    pin(answer.refusal, "no", "02 6e6f");
  });
  for (const auto& kind : {std::pair{NoticeKind::answer, "00"},
                           {NoticeKind::error, "01"},
                           {NoticeKind::news, "02"},
                           {NoticeKind::chat, "03"}}) {
    pin_to_client<wire::Notice>("27", [&](Pin& pin, auto& notice) {
      pin(notice.kind, kind.first, kind.second);
      pin(notice.speaker, 9, "09");
      pin(notice.text, "hi", "02 6869");
    });
  }
  pin_to_client<wire::MapList>("28", [](Pin& pin, auto& list) {
    pin(list.names, {"ab", "cde"}, "02 026162 03636465");
  });
  pin_to_client<wire::Pong>(
      "29", [](Pin& pin, auto& pong) { pin(pong.client_ms, 0x81828384, "84838281"); });
}

}  // namespace
}  // namespace qek::test
