#include "server/net/game_server.hpp"

#include "schemas/json.hpp"
#include "server/net/admin/route.hpp"
#include "server/net/fleet/routes.hpp"
#include "server/net/routes/metrics_report.hpp"

namespace qek::net {

GameServer::GameServer(const ServerParts& parts, Rooms& rooms, Listener listener, Gate gate,
                       size_t max_connections)
    : loop_(parts.front),
      rooms_(rooms),
      gate_(std::move(gate)),
      site_(std::make_shared<Site>(parts.options.web_files, parts.options.web_folder)),
      bearers_(parts.options.admin_password, parts.people),
      health_(loop_, rooms),
      sockets_(parts, rooms, bearers_),
      recordings_(parts, rooms, bearers_),
      records_(loop_, parts.book),
      server_(
          loop_, std::move(listener), gate_.trusted_proxies,
          [this](const Request& request, const Visitor& visitor) {
            return route(request, visitor);
          },
          max_connections, parts.options.max_connections_per_address) {}

Answer GameServer::route(const Request& request, const Visitor& visitor) {
  if (auto refusal = gate_.check_host(request, visitor)) return std::move(*refusal);
  const std::string& path = request.path;
  if (path == "/healthz") return health_.answer();
  if (path == "/metrics") return serve_metrics();
  if (path == "/admin") return answer_admin(request, gate_.admin_secret, loop_, rooms_);

  const Membership* fleet = rooms_.fleet();
  if (path == "/route" && fleet != nullptr)
    return answer_route(*fleet, request, !gate_.check_invite(request));
  // The page's other files are the same on every server, and so are no secret.
  const bool is_page = path == "/" || path == "/index.html";
  if (!is_page && path != "/ws" && path != "/rooms" && !RecordingRoutes::covers(path) &&
      !RecordRoutes::covers(path)) {
    return SlowResponse([site = site_, request] { return site->respond(request); });
  }
  if (auto refusal = gate_.check_invite(request)) return std::move(*refusal);
  if (is_page) return serve_page(request);
  if (path == "/rooms") {
    return LaterResponse{[this](const LaterResponse::Respond& respond) {
      rooms_.when_current([this, respond] { respond(list_rooms()); });
    }};
  }
  // Each request would wait its turn, and then for a database that is known to be away.
  if (RecordRoutes::covers(path) && fleet != nullptr && !fleet->database_status()) {
    return records_unavailable(fleet->database_status().error());
  }
  if (RecordRoutes::covers(path)) return records_.answer(request, visitor.address);
  if (RecordingRoutes::covers(path)) return recordings_.answer(request, visitor.address);
  if (auto refusal = gate_.check_origin(request, visitor)) return std::move(*refusal);
  return sockets_.answer(request, visitor.address);
}

Answer GameServer::serve_page(const Request& request) {
  const std::string cookie = gate_.invite.empty() ? "" : gate_.invite_cookie();
  return SlowResponse([site = site_, request, cookie] {
    Response response = site->respond(request);
    if (!cookie.empty()) response.headers.add("Set-Cookie", cookie);
    return response;
  });
}

Answer GameServer::serve_metrics() {
  return LaterResponse{[this](const LaterResponse::Respond& respond) {
    rooms_.survey().measure([this, respond](RoomMetrics totals) {
      totals.add({.host = {.refused_joins = sockets_.refused_joins()}, .traffic = loop_.traffic()});
      respond(report_metrics(totals, rooms_.directory(), server_));
    });
  }};
}

Response GameServer::list_rooms() const {
  JsonWriter json;
  json.array([&] {
    for (const rooms::Listing& room : rooms_.list(false)) {
      json.object([&] {
        json.field("name", room.name);
        json.field("map", room.map);
        json.field("players", room.players);
      });
    }
  });
  return json_response(json.text());
}

}  // namespace qek::net
