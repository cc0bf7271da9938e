#include "server/host/clients/inbox.hpp"

#include <xxhash.h>

#include "schemas/map_name.hpp"
#include "schemas/map_text.hpp"
#include "server/host/clients/names.hpp"
#include "server/host/console/commands.hpp"
#include "server/host/console/history_commands.hpp"
#include "server/host/console/people_commands.hpp"
#include "server/host/console/room_commands.hpp"
#include "server/host/editing/uploads.hpp"
#include "sim/zones/practice.hpp"

namespace qek::host {
namespace {

using console::Verb;

void announce_arrival(Match& match, Session& session) {
  if (std::exchange(session.is_announced, true)) return;
  match.log(concat(in_quotes(session.author.name), " joined from ", session.address));
  match.announce(concat(isolated(session.author.name), " joined"), session);
  match.people().note_name(session.person, session.author.name, false);
  match.people().audit_chatter(match.actor_for(session), "joined");
  if (session.creates_room && session.is_extended()) {
    session.tell(wire::NoticeKind::news, describe_room(match.options().room->facts()));
  }
}

// A sign must come back from the map's .cfg just as it went in.
Result<> check_sign_in(const EditRequest& request) {
  std::string_view text;
  if (const auto* add = std::get_if<AddZone>(&request)) text = add->zone.text;
  if (const auto* replace = std::get_if<ReplaceZone>(&request)) text = replace->with.text;
  if (text.empty()) return {};
  const Result<std::string> tidy = read_map_text("the sign", text);
  if (!tidy) return fail(tidy.error());
  if (*tidy != text) return fail("a sign has no control characters, and no blank at either end");
  return {};
}

struct PacketHandler {
  Subsystems& host;
  Session& session;

  void operator()(const wire::Hello& hello) const {
    if (hello.name.empty()) return;
    if (const Result<> renamed = rename(host.match, session, hello.name); !renamed) {
      session.complain(renamed.error());
    }
  }

  void operator()(const wire::BaseInput& input) const {
    const bool wanted_god = session.base_controls.wants_god();
    const bool wanted_editor = session.base_controls.wants_editor();
    session.base_controls.hold(input);
    if (session.base_controls.wants_editor() && !wanted_editor && !session.may_edit()) {
      check_admin(host.match, session, "the editor");
    }
    const bool wants_god = session.base_controls.wants_god();
    if (wants_god == wanted_god || (wants_god && !check_admin(host.match, session, "god"))) return;
    session.is_god = wants_god;
    host.match.submit(SetGod{session.player, wants_god});
  }

  void operator()(const wire::Fire& fire) const { session.base_controls.fire(fire); }
  void operator()(const wire::EditRegion& region) const {
    host.edits.enqueue(session, EditJob{region.edit});
  }
  void operator()(const wire::SaveMap& save) const { run_map_verb(Verb::save, save.name); }
  void operator()(const wire::LoadMap& load) const { run_map_verb(Verb::load, load.name); }
  void operator()(const wire::NewMap& /*packet*/) const { run_verb(host, session, Verb::newmap); }
  void operator()(const wire::ListMaps& /*packet*/) const { run_verb(host, session, Verb::maps); }

  void operator()(const wire::Extend& extend) const {
    if (const auto refusal = refusal_of(extend)) {
      return host.match.drop(session, *refusal);
    }
    // It was slow enough to be taken for a base client, and has not yet asked to play.
    if (session.kind == ClientKind::base) host.match.submit(Withdraw{session.player});
    session.kind = ClientKind::extended;
    session.protocol = *wire::find_protocol(extend.protocol_version);
    session.token = extend.token;
    if (!extend.token.empty()) {
      session.author.identity = XXH3_64bits(extend.token.data(), extend.token.size());
    }
    host.access.identify(session);
    if (session.link == nullptr) return;
    if (host.seats.reclaim(session)) session.send(wire::YourId{session.player});
    if (host.entrance.drop_if_one_too_many(session)) return;
    (*this)(wire::Hello{extend.name});
    host.map_feed.introduce(session);
    host.extended_feed.resend_roster();
  }

  void operator()(const wire::Commands& packet) const {
    uint32_t sequence = packet.first_sequence;
    for (const Command& command : packet.commands) session.commands.push(sequence++, command);
  }

  void operator()(const wire::Play& play) const {
    if (play.playing == std::exchange(session.is_playing, play.playing)) return;
    if (play.playing) return session.spawn_gate.ask();
    session.spawn_gate.cancel();
    const Player* player = host.match.state().find_player(session.player);
    if (player == nullptr || player->life == Life::waiting) return;
    session.spawn_gate.hold_for(*player, host.match.now());
    host.match.submit(Withdraw{session.player});
  }

  void operator()(const wire::Edit& edit) const {
    if (const Result<> checked = check_sign_in(edit.request); !checked) {
      return session.send(wire::EditAnswer{edit.sequence, checked.error()});
    }
    host.edits.enqueue(session, EditJob{edit.request, edit.sequence, edit.map_serial});
  }

  void operator()(const wire::UploadPiece& piece) const {
    if (piece.offset == 0 && !check_admin(host.match, session, "upload")) return;
    if (auto whole = receive_upload_piece(host.match, session, piece)) {
      host.match.people().audit(host.match.actor_for(session),
                                "uploaded " + in_quotes(whole->name));
      host.edits.enqueue(session, library::MapSwitch(std::move(*whole)));
    }
  }

  void operator()(const wire::Ping& ping) const {
    session.ping_ms = ping.last_round_trip_ms;
    session.send(wire::Pong{ping.client_ms});
  }

  void operator()(const wire::ConsoleLine& packet) const {
    run_console_line(host, session, packet.line);
  }
  void operator()(const wire::FetchMap& /*packet*/) const { session.map.is_due = true; }
  void operator()(const wire::AskMapList& /*packet*/) const {
    host.edits.enqueue(session, ListJob{.is_for_menu = true});
  }

  void operator()(const wire::Practise& practise) const {
    SavepointQueue::Entry entry{practise.sequence};
    if (!allows_practice(host.match.state().map) && !session.may_edit()) {
      session.complain("practice needs `rule pvp 0`");
    } else if (!session.practice_limit.allows(host.match.seconds())) {
      session.complain("too many savepoints; the limit is 10 a second");
    } else {
      entry.allowed = practise.savepoint;
    }
    session.savepoints.push(std::move(entry));
  }
  void operator()(const wire::FetchRun& fetch) const { host.referee.fetch(session, fetch.id); }
  void operator()(const wire::Watch& watch) const { session.watches = watch.player; }

  void operator()(const wire::AskPeople& request) const { answer_request(host, session, request); }
  void operator()(const wire::AskAudit& request) const { answer_request(host, session, request); }
  void operator()(const wire::AskBlame& request) const { answer_request(host, session, request); }

  void run_map_verb(Verb verb, const std::string& name) const {
    run_verb(host, session, verb, {name.empty() ? std::string(kDefaultMapName) : name});
  }

  std::optional<std::string> refusal_of(const wire::Extend& extend) const {
    const std::optional<wire::Protocol> protocol = wire::find_protocol(extend.protocol_version);
    // A client that predicts by an older simulation is corrected wherever that differs.
    constexpr int kFirstSimVersionOfProtocol2 = 2;
    const int oldest =
        protocol == wire::Protocol::v1 ? kFirstSimVersion : kFirstSimVersionOfProtocol2;
    if (!protocol || extend.sim_version < oldest || extend.sim_version > kSimVersion) {
      return concat("this server speaks protocols 1 to ", static_cast<int>(wire::kNewestProtocol),
                    " and simulation ", kSimVersion, "; reload the page");
    }
    if (session.is_extended()) return "Extend may be sent only once";
    if (extend.token.size() > wire::kMaxTokenBytes) return "the token is longer than 64 bytes";
    return std::nullopt;
  }
};

// A base client may send ConsoleLine too, which is how it logs in.
bool needs_extend_first(uint8_t type) {
  return type > wire::Extend::kType && type != wire::ConsoleLine::kType;
}

}  // namespace

void receive_packet(Subsystems& host, Session& session, ByteView bytes) {
  Match& match = host.match;
  if (bytes.size() > kMaxClientMessageBytes) {
    return match.drop(session, "a message may be at most 4 KiB");
  }
  if (!session.packet_limit.allows(match.seconds())) {
    return match.drop(session, "too many packets; the limit is 1,000 a second");
  }
  if (session.knows_racing() && wire::is_racing_packet(bytes)) {
    const Result<wire::RacingToHost> racing = wire::decode_racing(bytes);
    if (!racing) return session.complain(racing.error());
    return std::visit(PacketHandler{host, session}, *racing);
  }
  if (session.knows_people() && wire::is_people_packet(bytes)) {
    const Result<wire::PeopleToHost> request = wire::decode_people(bytes);
    if (!request) return session.complain(request.error());
    return std::visit(PacketHandler{host, session}, *request);
  }
  const Result<wire::ToHost> packet = wire::decode_from(session.protocol, bytes);
  if (!packet) return session.complain(packet.error());
  if (!session.is_extended() && needs_extend_first(bytes[0])) {
    return session.complain("that packet needs Extend (0x10) first");
  }

  if (session.is_shell()) {
    if (const auto* line = std::get_if<wire::ConsoleLine>(&*packet)) {
      run_console_line(host, session, line->line);
    }
    return;
  }
  if (session.person.empty() && !std::holds_alternative<wire::Extend>(*packet)) {
    host.access.identify(session);
  }
  if (session.link != nullptr) std::visit(PacketHandler{host, session}, *packet);
  if (session.link != nullptr) settle_as_base(host, session);
  if (session.link != nullptr) announce_arrival(match, session);
}

void settle_as_base(Subsystems& host, Session& session) {
  if (session.kind != ClientKind::undecided) return;
  if (session.person.empty()) host.access.identify(session);
  if (session.link == nullptr || host.entrance.drop_if_one_too_many(session)) return;
  session.kind = ClientKind::base;
  host.match.submit(Spawn{session.player});
  announce_arrival(host.match, session);
}

}  // namespace qek::host
