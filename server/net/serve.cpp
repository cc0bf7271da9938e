#include "server/net/serve.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "server/database/people_store.hpp"
#include "server/database/record_store.hpp"
#include "server/names/looks.hpp"
#include "server/net/game_server.hpp"
#include "server/net/invite.hpp"
#include "server/net/log.hpp"
#include "server/net/protocol/secrets.hpp"
#include "server/net/welcome.hpp"
#include "server/store/disk_library.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {
namespace {

// Everything that can be wrong with the arguments is found before the maps folder is touched.
Result<Gate> read_gate(const ServeOptions& options) {
  Gate gate;
  for (const std::string& text : options.allowed_origins) {
    const auto origin = parse_url(text);
    if (!origin || !origin->scheme.starts_with("http")) {
      return fail("--allow-origin needs a URL such as https://example.org, not ", in_quotes(text));
    }
    gate.allowed_origins.push_back(*origin);
  }
  for (const std::string& text : options.trusted_proxies) {
    const auto network = parse_network(text);
    if (!network) {
      return fail("--trusted-proxy needs an IP address, or a range such as 10.0.0.0/8, not ",
                  in_quotes(text));
    }
    gate.trusted_proxies.push_back(*network);
  }
  if (!options.web_folder.empty() &&
      !store::file_exists(store::Path(options.web_folder) / "index.html")) {
    return fail("--web needs a folder with an index.html, not ", in_quotes(options.web_folder));
  }
  return gate;
}

host::HostOptions host_options(const ServeOptions& options, const LogLine& log,
                               library::Worker& map_encoder, records::Book& book,
                               people::Registry& people) {
  return {.seed = unpredictable_number(),
          .max_players = options.max_players,
          .bots = options.bots,
          .people = &people,
          .log = log,
          .clock = clock_seconds,
          .map_encoder = &map_encoder,
          .records = &book};
}

// A closed log or a limit on file sizes should fail one write, and not end the server.
void ignore_write_signals() {
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

// glibc sets small freed blocks aside, and merges them all at once on whichever thread next frees a
// large one. After a large map, that would be a tick of a tenth of a second.
void merge_freed_memory_at_once() {
#ifdef __GLIBC__
  mallopt(M_MXFAST, 0);
#endif
}

constexpr uint64_t kMebibyte = 1 << 20;

// A private server's invite lives in the maps folder too, and is put back if that is replaced.
Result<store::DiskLibrary> open_maps(const ServeOptions& options, const LogLine& log, Gate& gate) {
  auto maps = store::open_disk_library({.folder = options.maps,
                                        .map = options.map,
                                        .log = log,
                                        .history_bytes = kMebibyte * options.history_budget_mib});
  if (!maps || !options.is_private) return maps;
  const Result<std::string> invite = load_invite(options.maps);
  if (!invite) return fail(invite.error());
  gate.invite = *invite;
  maps->backend->on_new_folder([folder = options.maps, invite = *invite, log] {
    if (const Result<> kept = keep_invite(folder, invite); !kept) log(kept.error());
  });
  return maps;
}

void run_game(Loop& loop, Listener listener, Gate gate, store::DiskLibrary& maps,
              records::Book& book, const ServeOptions& options, const LogLine& log) {
  const std::string welcome = welcome_text(options, listener, gate);
  store::RecordingWriter recording({.folder = options.recordings,
                                    .budget_bytes = kMebibyte * options.recordings_budget_mib,
                                    .log = log});
  store::ThreadWorker map_encoder;
  database::PeopleStore people_store(options.maps);
  people::Registry people(
      people_store,
      {.password = options.admin_password,
       .looks_of = names::looks_of,
       .sha256 = [](std::string_view text) { return base64(sha256(bytes_of(text))); },
       .log = log},
      std::make_unique<store::ThreadWorker>());
  host::Host host(host_options(options, log, map_encoder, book, people), *maps.library,
                  std::move(maps.main_map));
  Arena arena(loop, host, recording);
  GameServer server(loop, std::move(listener), std::move(gate), arena, book, options);
  loop.on_stop_signal([&] {
    log("stopping");
    server.shut_down([&] { loop.stop(); });
  });
  std::fputs(welcome.c_str(), stdout);
  std::fflush(stdout);
  loop.run();
}

}  // namespace

Result<> serve(const ServeOptions& options) {
  auto gate = read_gate(options);
  if (!gate) return fail(gate.error());
  ignore_write_signals();
  merge_freed_memory_at_once();
  const LogLine log = open_log();
  // Before the loop, whose background thread uses the book to the last.
  database::RecordStore database(options.maps);
  records::Book book(database, std::make_unique<store::ThreadWorker>());
  Loop loop;
  loop.hold_stop_signals();
  auto listener = Listener::open(loop, options.host, static_cast<uint16_t>(options.port));
  if (!listener) return fail(listener.error());
  gate->is_on_loopback =
      std::all_of(listener->addresses().begin(), listener->addresses().end(), is_loopback);

  auto maps = open_maps(options, log, *gate);
  if (!maps) return fail(maps.error());
  run_game(loop, std::move(*listener), std::move(*gate), *maps, book, options, log);
  return maps->close();
}

}  // namespace qek::net
