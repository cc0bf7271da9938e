#pragma once

#include <string_view>
#include <tuple>

#include "schemas/wire/people.hpp"
#include "schemas/wire/protocol1.hpp"
#include "schemas/wire/racing.hpp"

// The members of the wire's own structs, by name; the simulation's have `list_fields`. The lists
// that the encoders walk would not do, since they have no names, and a swap there must show.
namespace qek::test {

template <class... Member>
struct Members {
  std::string_view names;  // as written below
  std::tuple<Member&...> values;
};
template <class... Member>
Members(std::string_view, std::tuple<Member&...>) -> Members<Member...>;

#define QEK_MEMBERS(Struct, ...)                             \
  inline auto members_of([[maybe_unused]] wire::Struct& v) { \
    return Members{#__VA_ARGS__, std::tie(__VA_ARGS__)};     \
  }

QEK_MEMBERS(Extend, v.protocol_version, v.sim_version, v.token, v.name)
QEK_MEMBERS(Commands, v.first_sequence, v.commands)
QEK_MEMBERS(ConsoleLine, v.line)
QEK_MEMBERS(Play, v.playing)
QEK_MEMBERS(Edit, v.sequence, v.map_serial, v.request)
QEK_MEMBERS(FetchMap, )
QEK_MEMBERS(UploadPiece, v.map_name, v.total_bytes, v.offset, v.bytes)
QEK_MEMBERS(Ping, v.client_ms, v.last_round_trip_ms)
QEK_MEMBERS(AskMapList, )
QEK_MEMBERS(Privileges, v.may_edit, v.is_admin, v.has_password)
QEK_MEMBERS(PlayerSnapshot, v.id, v.x, v.y, v.z, v.aim, v.status)
QEK_MEMBERS(PastEvent, v.ticks_ago, v.event)
QEK_MEMBERS(Snapshot, v.tick, v.players, v.events)
QEK_MEMBERS(OwnState, v.acknowledged, v.spare_commands, v.causes, v.player)
QEK_MEMBERS(RosterEntry, v.id, v.name, v.is_bot, v.is_waiting, v.frags, v.deaths, v.ping_ms)
QEK_MEMBERS(Roster, v.tick, v.round, v.bot_skill, v.players, v.winner_name)
QEK_MEMBERS(MapInfo, v.serial, v.name, v.world_hash, v.spawns, v.rules, v.bots, v.bot_skill,
            v.title, v.zones)
QEK_MEMBERS(MapChanged, v.author, v.sequence, v.change, v.world_hash)
QEK_MEMBERS(EditAnswer, v.sequence, v.refusal)
QEK_MEMBERS(Notice, v.kind, v.speaker, v.text)
QEK_MEMBERS(MapList, v.names)
QEK_MEMBERS(Pong, v.client_ms)
QEK_MEMBERS(MapPacked, v.world)
QEK_MEMBERS(Practise, v.sequence, v.savepoint)
QEK_MEMBERS(FetchRun, v.id)
QEK_MEMBERS(Watch, v.player)
QEK_MEMBERS(BoardEntry, v.id, v.rank, v.name, v.milliseconds, v.is_own)
QEK_MEMBERS(StageBest, v.name, v.milliseconds)
QEK_MEMBERS(Board, v.map_name, v.ranked, v.entries, v.stages)
QEK_MEMBERS(RunData, v.id, v.name, v.run, v.refusal)
QEK_MEMBERS(RunResult, v.milliseconds, v.rank, v.refusal)
QEK_MEMBERS(Watched, v.tick, v.player, v.buttons, v.phase, v.milliseconds, v.checkpoints)
QEK_MEMBERS(AskPeople, )
QEK_MEMBERS(AskAudit, v.handle)
QEK_MEMBERS(AskBlame, v.point)
QEK_MEMBERS(Standing, v.room, v.is_listed, v.kept_days, v.may_create_rooms, v.handle, v.role,
            v.muted, v.revoked)
QEK_MEMBERS(PersonEntry, v.handle, v.name, v.role, v.is_room_admin, v.may_edit, v.player, v.room,
            v.seconds_away, v.is_ignored, v.is_outranked)
QEK_MEMBERS(SanctionEntry, v.handle, v.name, v.kind, v.room, v.covers_address, v.seconds_left,
            v.reason, v.by)
QEK_MEMBERS(People, v.people, v.sanctions, v.may_vote)
QEK_MEMBERS(AuditLine, v.seconds_ago, v.room, v.text)
QEK_MEMBERS(Audit, v.handle, v.lines, v.kept_days, v.refusal)
QEK_MEMBERS(Blame, v.point, v.name, v.handle, v.seconds_ago)
QEK_MEMBERS(Vote, v.question, v.caller, v.yes, v.no, v.needed, v.seconds_left, v.awaits_you)

#undef QEK_MEMBERS

}  // namespace qek::test
