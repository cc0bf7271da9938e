#include "server/net/game_server.hpp"

#include "server/net/protocol/scan.hpp"
#include "server/net/report.hpp"

namespace qek::net {

GameServer::GameServer(Loop& loop, Listener listener, Gate gate, Arena& arena, records::Book& book,
                       const ServeOptions& options)
    : loop_(loop),
      gate_(std::move(gate)),
      arena_(arena),
      site_(std::make_shared<Site>(options.web_files, options.web_folder)),
      recordings_(options.recordings, options.admin_password, arena.recording()),
      records_(book),
      server_(
          loop, std::move(listener), gate_.trusted_proxies,
          [this](const Request& request, const Visitor& visitor) {
            return route(request, visitor);
          },
          options.max_connections_per_address) {}

void GameServer::shut_down(Callback done) {
  server_.shut_down("the server is stopping",
                    [this, done = std::move(done)] { arena_.wind_down(done); });
}

Answer GameServer::route(const Request& request, const Visitor& visitor) {
  if (auto refusal = gate_.check_host(request, visitor)) return std::move(*refusal);
  const std::string& path = request.path;
  if (path == "/healthz") return text_response(Status::ok, "ok");
  if (path == "/metrics") return report_metrics(arena_, server_, loop_.traffic());

  // The page's other files are the same on every server, and so are no secret.
  const bool is_page = path == "/" || path == "/index.html";
  if (!is_page && path != "/ws" && !RecordingRoutes::covers(path) && !RecordRoutes::covers(path)) {
    return SlowResponse([site = site_, request] { return site->respond(request); });
  }
  if (auto refusal = gate_.check_invite(request)) return std::move(*refusal);
  if (is_page) return serve_page(request);
  if (path == "/ws") return open_socket(request, visitor);
  if (RecordRoutes::covers(path)) return records_.answer(request, visitor.address);
  return recordings_.answer(request, visitor.address);
}

Answer GameServer::open_socket(const Request& request, const Visitor& visitor) {
  if (auto refusal = gate_.check_origin(request, visitor)) return std::move(*refusal);
  const bool asks_packed =
      values_named(request.query, '&', "maps") == std::vector<std::string_view>{"packed"};
  const auto map_form = asks_packed ? wire::MapForm::packed : wire::MapForm::full;
  constexpr size_t kMaxTabBytes = 64;
  const std::vector<std::string_view> tabs = values_named(request.query, '&', "tab");
  const std::string tab(tabs.empty() ? "" : tabs.front().substr(0, kMaxTabBytes));
  return Upgrade{host::kMaxClientMessageBytes,
                 [this, address = household(visitor.address), map_form, tab](Channel& channel) {
                   return arena_.join(channel, address, map_form, tab);
                 }};
}

Answer GameServer::serve_page(const Request& request) {
  const std::string cookie = gate_.invite.empty() ? "" : gate_.invite_cookie();
  return SlowResponse([site = site_, request, cookie] {
    Response response = site->respond(request);
    if (!cookie.empty()) response.headers.add("Set-Cookie", cookie);
    return response;
  });
}

}  // namespace qek::net
