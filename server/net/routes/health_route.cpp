#include "server/net/routes/health_route.hpp"

#include <utility>

namespace qek::net {
namespace {

// So that a flood of requests does not become a flood of work for the room.
constexpr auto kHealthLasts = std::chrono::milliseconds(100);
constexpr auto kHealthPatience = std::chrono::seconds(5);

Response healthy() { return text_response(Status::ok, "ok"); }
Response unhealthy() { return text_response(Status::unavailable, "The game is not answering."); }

}  // namespace

Answer HealthRoute::answer() {
  if (Clock::now() < healthy_until_) return healthy();
  const Result<RoomThread*> checked = rooms_.find_room_for_health();
  if (!checked || (is_asking_ && waiting_.empty())) return unhealthy();
  if (*checked == nullptr) return healthy();
  return LaterResponse{[this, room = *checked](LaterResponse::Respond respond) {
    waiting_.push_back(std::move(respond));
    if (!std::exchange(is_asking_, true)) ask(*room);
  }};
}

void HealthRoute::ask(RoomThread& room) {
  patience_.after(kHealthPatience, [this] { answer_all(unhealthy()); });
  room.ask([](const HostDriver& /*driver*/) { return Clock::now(); },
           [this](Clock::time_point answered_at) {
             patience_.cancel();
             is_asking_ = false;
             healthy_until_ = answered_at + kHealthLasts;
             answer_all(healthy());
           });
}

void HealthRoute::answer_all(const Response& response) {
  for (const LaterResponse::Respond& respond : std::exchange(waiting_, {})) respond(response);
}

}  // namespace qek::net
