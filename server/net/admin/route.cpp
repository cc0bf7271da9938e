#include "server/net/admin/route.hpp"

#include "server/net/fleet/routes.hpp"
#include "server/net/protocol/secrets.hpp"
#include "server/net/routes/bearer_check.hpp"
#include "server/net/routes/room_query.hpp"

namespace qek::net {
namespace {

Response command_response(const Result<std::string>& answer) {
  const std::string& text = answer ? *answer : answer.error();
  Response response =
      uncached(content_response("text/plain; charset=utf-8", share({text.begin(), text.end()})));
  if (!answer) response.status = Status::bad_request;
  return response;
}

void run_in_room(Loop& front, Rooms& rooms, const std::string& room, const std::string& line,
                 const LaterResponse::Respond& respond) {
  const auto run = [&front, line, respond](HostDriver& driver, const HostDriver::Left& left) {
    driver.run_command(line, [&front, respond, left](const Result<std::string>& answer) {
      front.post([respond, answer] { respond(command_response(answer)); });
      left(false);
    });
  };
  rooms.enter(room, {.is_admin = true,
                     .admit = [&rooms, room, run](bool /*is_creator*/) { rooms.visit(room, run); },
                     .refuse =
                         [respond](const rooms::Refusal& refusal) {
                           respond(command_response(fail(refusal.reason)));
                         }});
}

}  // namespace

Answer answer_admin(const Request& request, std::string_view secret, Loop& front, Rooms& rooms) {
  if (!is_same_secret(bearer_of(request).value_or(""), secret)) {
    return text_response(Status::forbidden, "This is for `qek admin`, on the server's machine.");
  }
  OrRefusal<std::string> room = room_asked_for(request);
  if (!room) return std::move(room.error());
  const auto run = [&front, &rooms, room = *room,
                    line = query_value(request, "line")](const LaterResponse::Respond& respond) {
    run_in_room(front, rooms, room, line, respond);
  };
  return at_holder(rooms.fleet(), *room, LaterResponse{run});
}

}  // namespace qek::net
