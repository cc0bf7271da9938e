#include "frontends/cli/commands.hpp"

#include <cstdlib>
#include <memory>

#include "frontends/web/web_files.hpp"
#include "server/host/options.hpp"
#include "server/net/serve.hpp"
#include "sim/map.hpp"

namespace qek::cli {
namespace {

std::vector<Option> serve_options(net::ServeOptions& options) {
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
      {"--audit-days", "Days for which the audit trail and its chat are kept", &options.audit_days,
       false, Range{1, 3650}},
      {"--max-connections-per-address",
       "The most connections from one address; a browser opens up to seven",
       &options.max_connections_per_address, false, Range{1, 2048}},
      {"--private", "Print an invite link, and admit only those who hold it", &options.is_private},
      {"--trusted-proxy", "An address or range whose X-Forwarded headers count; may be repeated",
       &options.trusted_proxies},
      {"--allow-origin", "Another site whose pages may connect; may be repeated",
       &options.allowed_origins},
      {"--web", "Serve the page from this folder, instead of the built-in one",
       &options.web_folder},
  };
}

}  // namespace

std::string admin_password() {
  const char* password = std::getenv("QEK_ADMIN_PASSWORD");
  return password == nullptr ? "" : password;
}

Subcommand serve_command() {
  const auto options = std::make_shared<net::ServeOptions>();
  const auto run = [options] {
    options->admin_password = admin_password();
    options->web_files = web_files();
    return net::serve(*options).map([] { return Exit::fine; });
  };
  return {.name = "serve",
          .help = "Host a game, and the page that plays it.",
          .footer =
              "With QEK_ADMIN_PASSWORD set, editing and other privileges need `login`.\n\n"
              "Examples:\n"
              "  qek serve                        play on this machine\n"
              "  qek serve --host :: --private    play with invited friends",
          .options = serve_options(*options),
          .run = run};
}

}  // namespace qek::cli
