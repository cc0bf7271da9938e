#pragma once

#include "schemas/wire/people.hpp"
#include "schemas/wire/protocol1.hpp"
#include "schemas/wire/racing.hpp"

// Which members of each struct protocol 2 carries, in wire order. A struct that has grown since
// protocol 1 gets an overload of `fields` here. Once released, a list grows only at its end, and a
// reader must then take a record that stops before the new fields.
namespace qek::wire::protocol2 {

using protocol1::Is;

// These never grow, and so go without a length.
template <class T>
concept IsFixed = Is<T, Vec3> || Is<T, IVec3> || Is<T, Aim> || Is<T, Box> || Is<T, Cube>;

template <class T>
concept HasGrown = Is<T, Rules> || Is<T, Roster> || Is<T, MapInfo> || Is<T, Player>;

template <protocol1::Carries T>
auto fields(T& value) requires(!HasGrown<T>) {
  return protocol1::fields(value);
}

// All of kRules, which grows only at its end.
auto fields(Is<Rules> auto& rules) {
  return std::apply([&](const auto&... rule) { return std::tie(rules.*rule.member...); }, kRules);
}

auto fields(Is<Roster> auto& v) {
  return std::tuple_cat(protocol1::fields(v), std::tie(v.winner_name));
}
auto fields(Is<MapInfo> auto& v) {
  return std::tuple_cat(protocol1::fields(v), std::tie(v.bot_skill, v.title, v.zones));
}
auto fields(Is<Player> auto& v) {
  return std::tuple_cat(protocol1::fields(v),
                        std::tie(v.is_buried, v.search_ticks, v.has_just_arrived, v.run));
}

// What protocol 1 lacks.
auto fields(Is<Moment> auto& v) { return std::tie(v.command, v.part); }
auto fields(Is<Run> auto& v) {
  return std::tie(v.spawn, v.is_clean, v.phase, v.started, v.milliseconds, v.splits,
                  v.checkpoint_yaw, v.is_sent_back);
}
auto fields(Is<Zone> auto& v) { return std::tie(v.kind, v.box, v.target, v.turns, v.yaw, v.text); }
auto fields(Is<Teleported> auto& v) { return std::tie(v.player, v.to, v.turns, v.cause); }
auto fields(Is<Launched> auto& v) { return std::tie(v.player); }
auto fields(Is<RunMarked> auto& v) {
  return std::tie(v.player, v.mark, v.checkpoints, v.milliseconds, v.is_clean);
}
auto fields(Is<SetBots> auto& v) { return std::tie(v.count, v.skill); }
auto fields(Is<SetTitle> auto& v) { return std::tie(v.title); }
auto fields(Is<SpliceZones> auto& v) { return std::tie(v.index, v.removed, v.added); }
auto fields(Is<AddZone> auto& v) { return std::tie(v.zone); }
auto fields(Is<ReplaceZone> auto& v) { return std::tie(v.zone, v.with); }
auto fields(Is<RemoveZone> auto& v) { return std::tie(v.zone); }
auto fields(Is<Savepoint> auto& v) {
  return std::tie(v.body, v.aim, v.reload_ticks, v.rockets, v.run, v.commands);
}
auto fields(Is<Practise> auto& v) { return std::tie(v.sequence, v.savepoint); }
auto fields(Is<FetchRun> auto& v) { return std::tie(v.id); }
auto fields(Is<Watch> auto& v) { return std::tie(v.player); }
auto fields(Is<BoardEntry> auto& v) {
  return std::tie(v.id, v.rank, v.name, v.milliseconds, v.is_own);
}
auto fields(Is<StageBest> auto& v) { return std::tie(v.name, v.milliseconds); }
auto fields(Is<Board> auto& v) { return std::tie(v.map_name, v.ranked, v.entries, v.stages); }
auto fields(Is<RunData> auto& v) { return std::tie(v.id, v.name, v.run, v.refusal); }
auto fields(Is<RunResult> auto& v) { return std::tie(v.milliseconds, v.rank, v.refusal); }
auto fields(Is<Watched> auto& v) {
  return std::tie(v.tick, v.player, v.buttons, v.phase, v.milliseconds, v.checkpoints);
}

auto fields(Is<AskPeople> auto& /*v*/) { return std::tie(); }
auto fields(Is<AskAudit> auto& v) { return std::tie(v.handle); }
auto fields(Is<AskBlame> auto& v) { return std::tie(v.point); }
auto fields(Is<Standing> auto& v) {
  return std::tie(v.room, v.is_listed, v.kept_days, v.may_create_rooms, v.handle, v.role, v.muted,
                  v.revoked);
}
auto fields(Is<PersonEntry> auto& v) {
  return std::tie(v.handle, v.name, v.role, v.is_room_admin, v.may_edit, v.player, v.room,
                  v.seconds_away, v.is_ignored, v.is_outranked);
}
auto fields(Is<SanctionEntry> auto& v) {
  return std::tie(v.handle, v.name, v.kind, v.room, v.covers_address, v.seconds_left, v.reason,
                  v.by);
}
auto fields(Is<People> auto& v) { return std::tie(v.people, v.sanctions, v.may_vote); }
auto fields(Is<AuditLine> auto& v) { return std::tie(v.seconds_ago, v.room, v.text); }
auto fields(Is<Audit> auto& v) { return std::tie(v.handle, v.lines, v.kept_days, v.refusal); }
auto fields(Is<Blame> auto& v) { return std::tie(v.point, v.name, v.handle, v.seconds_ago); }
auto fields(Is<Vote> auto& v) {
  return std::tie(v.question, v.caller, v.yes, v.no, v.needed, v.seconds_left, v.awaits_you);
}

template <class T>
concept Carries = requires(T& value) {
  fields(value);
};

namespace detail {
struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): it stands for any initialiser
};

template <class T, size_t... kIndices>
constexpr bool has_more_members_than(std::index_sequence<kIndices...> /*count*/) {
  return requires { T{(void(kIndices), AnyMember{})..., AnyMember{}}; };
}
}  // namespace detail

// False if the struct has a member that its `fields` leaves out.
template <Carries T>
constexpr bool carries_every_member() {
  constexpr size_t kCarried = std::tuple_size_v<decltype(fields(std::declval<T&>()))>;
  if constexpr (std::is_aggregate_v<T>) {
    return !detail::has_more_members_than<T>(std::make_index_sequence<kCarried>());
  }
  return true;
}

}  // namespace qek::wire::protocol2
