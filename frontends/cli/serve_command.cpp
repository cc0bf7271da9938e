#include "frontends/cli/commands.hpp"

#include <cstdlib>
#include <memory>

#include "frontends/web/web_files.hpp"
#include "server/host/options.hpp"
#include "server/net/fleet/sidecar.hpp"
#include "server/net/protocol/scan.hpp"
#include "server/net/serve.hpp"
#include "sim/map.hpp"

namespace qek::cli {
namespace {

std::vector<Option> serve_options(net::ServeOptions& options, bool& is_under_agones) {
  return {
      {"--host", "The address to listen on: 0.0.0.0 for all of IPv4, :: for IPv6 too",
       &options.host},
      {"--port", "The port for the page and the game; 0 picks a free one", &options.port, false,
       Range{0, UINT16_MAX}},
      {"--maps", "The folder of saved maps", &options.maps},
      {"--recordings", "The folder of recordings", &options.recordings},
      {"--recordings-budget",
       "MiB that recordings may take, oldest deleted first; 0 records nothing",
       &options.recordings_budget_mib, false, Range{0, 10'000'000}},
      {"--history-budget", "MiB that old edit logs may take, oldest deleted first",
       &options.history_budget_mib, false, Range{0, 10'000'000}},
      {"--map", "The map to start on, instead of the one that was current", &options.map},
      {"--bots", "The number of bots, instead of the map's own", &options.bots, false,
       Range{0, kMaxMapBots}},
      {"--max-players", "The most humans at once in a room", &options.max_players, false,
       Range{1, host::kMaxHumans}},
      {"--max-rooms", "The most rooms awake at once, besides the main one; 0 allows none",
       &options.max_rooms, false, Range{0, rooms::kMaxRooms}},
      {"--max-rooms-per-address", "The most rooms that one address may create, or keep awake",
       &options.max_rooms_per_address, false, Range{1, rooms::kMaxRooms}},
      {"--open-rooms", "Let anyone create a room, even with an admin password",
       &options.has_open_rooms},
      {"--rooms-budget", "MiB that all rooms' maps may take; past it, no room is created",
       &options.rooms_budget_mib, false, Range{1, 10'000'000}},
      {"--audit-days", "Days for which the audit trail and its chat are kept; 0 keeps none",
       &options.audit_days, false, Range{0, 3650}},
      {"--max-connections-per-address",
       "The most connections from one address; a browser opens up to seven",
       &options.max_connections_per_address, false, Range{1, 2048}},
      {"--private", "Print an invite link, and admit only those who hold it", &options.is_private},
      {"--trusted-proxy", "An address or range whose X-Forwarded headers count; may be repeated",
       &options.trusted_proxies},
      {"--allow-origin", "Another site whose pages may connect; may be repeated",
       &options.allowed_origins},
      {"--advertise", "In a fleet, the IP address at which the router reaches this server",
       &options.advertised_host},
      {"--agones", "Report to Agones's sidecar, as it does whenever AGONES_SDK_HTTP_PORT is set",
       &is_under_agones},
      {"--web", "Serve the page from this folder, instead of the built-in one",
       &options.web_folder},
  };
}

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Result<std::optional<uint16_t>> sidecar_port(bool is_under_agones) {
  const std::string text = from_environment("AGONES_SDK_HTTP_PORT");
  if (text.empty()) return is_under_agones ? std::optional(net::kDefaultSidecarPort) : std::nullopt;
  const std::optional<uint16_t> port = net::parse_digits(text);
  if (port.value_or(0) == 0)
    return fail("AGONES_SDK_HTTP_PORT must be a port, not ", in_quotes(text));
  return port;
}

}  // namespace

std::string admin_password() { return from_environment("QEK_ADMIN_PASSWORD"); }
std::string database_url() { return from_environment("QEK_DATABASE_URL"); }

Subcommand serve_command() {
  const auto options = std::make_shared<net::ServeOptions>();
  const auto is_under_agones = std::make_shared<bool>();
  const auto run = [options, is_under_agones]() -> Result<Exit> {
    const Result<std::optional<uint16_t>> port = sidecar_port(*is_under_agones);
    if (!port) return fail(port.error());
    options->sidecar_port = *port;
    options->admin_password = admin_password();
    options->database_url = database_url();
    options->web_files = web_files();
    return net::serve(*options).map([] { return Exit::fine; });
  };
  return {
      .name = "serve",
      .help = "Host a game, and the page that plays it.",
      .footer =
          "With QEK_ADMIN_PASSWORD set, editing and other privileges need `login`.\n"
          "With QEK_DATABASE_URL set, it is one of a fleet that keeps everything in PostgreSQL.\n\n"
          "Examples:\n"
          "  qek serve                        play on this machine\n"
          "  qek serve --host :: --private    play with invited friends",
      .options = serve_options(*options, *is_under_agones),
      .run = run};
}

}  // namespace qek::cli
