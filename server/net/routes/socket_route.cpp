#include "server/net/routes/socket_route.hpp"

#include "server/net/fleet/routes.hpp"
#include "server/net/routes/room_query.hpp"

namespace qek::net {
namespace {

constexpr size_t kMaxTabBytes = 64;

Arrival arrival_of(const Request& request, const Address& address) {
  const bool asks_packed = query_value(request, "maps") == "packed";
  return {.address = household(address),
          .map_form = asks_packed ? wire::MapForm::packed : wire::MapForm::full,
          .tab = query_value(request, "tab").substr(0, kMaxTabBytes)};
}

}  // namespace

SocketRoute::SocketRoute(const ServerParts& parts, Rooms& rooms, BearerCheck& bearers)
    : loop_(parts.front),
      rooms_(rooms),
      bearers_(bearers),
      admin_wait_(loop_, parts.people),
      refused_(loop_, host::kMaxClientMessageBytes) {}

Answer SocketRoute::answer(const Request& request, const Address& address) {
  OrRefusal<std::string> room = room_asked_for(request);
  if (!room) return std::move(room.error());
  Applicant applicant{.room = *room, .arrival = arrival_of(request, address)};
  if (*room != kMainRoom) {
    const std::string map = query_value(request, "map");
    if (!map.empty() && !is_map_name(map)) {
      return text_response(Status::bad_request, concat(in_quotes(map), " is not a map's name."));
    }
    if (query_value(request, "create") != "0") {
      applicant.creates = {.map = std::string(map.empty() ? kDefaultMapName : map),
                           .is_listed = query_value(request, "unlisted") != "1"};
    }
    applicant.is_on_loopback = is_loopback(address);
    applicant.is_admin = bearers_.check(request, address, "") == BearerCheck::Verdict::admin;
  }
  const Upgrade upgrade{
      [this, applicant](const SharedHandover& socket) { enter(applicant, socket); }};
  // A request that is no handshake will be refused, and needs no room.
  return at_holder(request.headers.has("Upgrade") ? rooms_.fleet() : nullptr, *room, upgrade);
}

void SocketRoute::enter(const Applicant& applicant, const SharedHandover& socket) {
  const auto admit = [this, applicant, socket](bool is_creator) {
    Arrival arrival = applicant.arrival;
    arrival.creates_room = is_creator;
    rooms_.visit(applicant.room,
                 [socket, arrival](HostDriver& driver, const HostDriver::Left& left) {
                   driver.join(std::move(*socket), arrival, left);
                 });
  };
  const auto turn_away = [this, applicant, socket](const rooms::Refusal& refusal) {
    if (!refusal.spares_admins || !bearers_.has_password()) return refuse(socket, refusal);
    // Posted, since a guest may not call back into the directory.
    loop_.post([this, applicant, socket, refusal] { enter_if_admin(applicant, socket, refusal); });
  };
  rooms_.enter(applicant.room,
               {.address = applicant.is_on_loopback ? "" : applicant.arrival.address,
                .is_admin = applicant.is_admin,
                .creates = applicant.creates,
                .admit = admit,
                .refuse = turn_away});
}

void SocketRoute::enter_if_admin(Applicant applicant, const SharedHandover& socket,
                                 const rooms::Refusal& otherwise) {
  applicant.is_admin = true;
  admin_wait_.hold(
      std::move(*socket), applicant.arrival.address,
      [this, applicant, otherwise](const SharedHandover& held, const Result<bool>& is_admin) {
        if (!is_admin) return refuse(held, {.reason = is_admin.error()});
        *is_admin ? enter(applicant, held) : refuse(held, otherwise);
      });
}

void SocketRoute::refuse(const SharedHandover& socket, const rooms::Refusal& refusal) {
  ++refused_joins_;
  refused_.refuse(std::move(*socket), closure_for(refusal));
}

}  // namespace qek::net
