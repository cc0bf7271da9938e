#include "server/net/fleet/routes.hpp"

#include "server/net/routes/room_query.hpp"

namespace qek::net {

Response misdirected(const std::string& address) {
  Response response = text_response(Status::misdirected, "That room is on another server.");
  response.headers.add(kServerHeader, address);
  return response;
}

Answer at_holder(Membership* fleet, const std::string& room, Answer answer) {
  if (fleet == nullptr) return answer;
  return LaterResponse{
      [fleet, room, answer = std::move(answer)](const LaterResponse::Respond& respond) {
        fleet->hold(room, [respond, answer](const Result<std::string>& elsewhere) {
          respond(elsewhere && !elsewhere->empty() ? misdirected(*elsewhere) : answer);
        });
      }};
}

Response answer_route(const Membership& fleet, const Request& request, bool is_invited) {
  const OrRefusal<std::string> room = room_asked_for(request);
  const Membership::Place place =
      room && is_invited ? fleet.place_of(*room) : Membership::Place{fleet.address()};
  Response response = json_response(concat("{\"held_ms\":", place.held_ms, '}'));
  response.headers.add(kServerHeader, place.address);
  return response;
}

}  // namespace qek::net
