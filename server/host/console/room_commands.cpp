#include "server/host/console/room_commands.hpp"

#include "server/host/console/people_commands.hpp"

namespace qek::host {
namespace {

// With no password everyone has an owner's role, which must not reach other people's rooms.
bool may_delete(const Match& match, const Session& session, const std::string& room) {
  people::Registry& registry = match.people();
  if (session.is_shell() || (registry.has_password() && session.rights.is_moderator())) return true;
  const int64_t now = registry.now();
  return registry.read([&](const people::Roll& roll) {
    const people::Rights rights = people::rights_of(roll, roll.find(session.person), room, now);
    return rights.is_room_admin && rights.is_admin();
  });
}

Result<RoomServices::Answer> ask_server(RoomServices& server, const Match& match,
                                        const Session& session, const console::Invocation& call) {
  const bool is_main = match.room() == kMainRoom;
  const std::string word = call.words.empty() ? "" : to_lower(call.words[0]);
  switch (call.command->verb) {
    case console::Verb::rooms: return server.list_rooms(session.rights.is_moderator());
    case console::Verb::publish:
      if (is_main) return fail("the main room's maps are the library's already; use save");
      return server.publish(call.words.empty() ? match.state().map_name : call.words[0],
                            match.state().map);
    case console::Verb::deleteroom:
      if (word == kMainRoom) return fail("the main room cannot be deleted");
      if (may_delete(match, session, word)) return server.delete_room(word);
      if (match.people().has_password()) {
        return fail("you are the admin only of the room ", match.room());
      }
      return fail("only its creator, or qek admin, may delete the room ", in_quotes(word));
    default:
      if (word != "listed" && word != "unlisted") return fail("usage: ", usage(*call.command));
      if (is_main) return fail("the main room is always listed");
      return server.set_listed(word == "listed");
  }
}

}  // namespace

Result<std::string> run_room_command(Subsystems& host, Session& session,
                                     const console::Invocation& call) {
  RoomServices* server = host.match.options().room;
  if (server == nullptr) return fail("there are rooms only on a server");
  if (call.command->verb == console::Verb::room && call.words.empty()) {
    return describe_room(server->facts());
  }
  return charge_for_shared_request(host, session)
      .and_then([&] { return ask_server(*server, host.match, session, call); })
      .map([&](RoomServices::Answer answer) {
        host.replies.await_answer(session, std::move(answer));
        return std::string();
      });
}

std::string describe_room(const RoomFacts& room) {
  if (room.kept_days == 0) return concat("this is the ", room.name, " room");
  return concat("this is the ", room.is_listed ? "" : "unlisted ", "room ", room.name,
                "; it is deleted ", room.kept_days, " days after its last visit");
}

}  // namespace qek::host
