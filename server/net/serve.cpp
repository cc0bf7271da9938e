#include "server/net/serve.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>

#include "server/database/people_store.hpp"
#include "server/database/record_store.hpp"
#include "server/names/looks.hpp"
#include "server/net/game_server.hpp"
#include "server/net/invite.hpp"
#include "server/net/io/descriptors.hpp"
#include "server/net/log.hpp"
#include "server/net/process.hpp"
#include "server/net/protocol/secrets.hpp"
#include "server/net/welcome.hpp"
#include "server/store/admin_file.hpp"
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

people::Options people_options(const ServeOptions& options, const LogLine& log) {
  return {.password = options.admin_password,
          .audit_days = options.audit_days,
          .looks_of = names::looks_of,
          .sha256 = [](std::string_view text) { return base64(sha256(bytes_of(text))); },
          .log = log};
}

store::AdminContact admin_contact(const Listener& listener, const Gate& gate) {
  const Address& address = listener.addresses().front();
  return {is_wildcard(address) ? "127.0.0.1" : format_address(address), listener.port(),
          gate.admin_secret};
}

void keep_admin_file(const ServerParts& parts, const store::AdminContact& contact) {
  const Result<> written = store::write_admin_file(parts.options.maps, contact);
  if (!written) parts.log("`qek admin` cannot find this server: " + written.error());
}

// What the maps folder holds besides maps is put back too, if that is replaced.
void restore_with_folder(const ServerParts& parts, Rooms& rooms, const std::string& invite,
                         const store::AdminContact& contact) {
  parts.library.backend->on_new_folder([&parts, &rooms, invite, contact] {
    const Result<> kept = invite.empty() ? Result<>() : keep_invite(parts.options.maps, invite);
    if (!kept) parts.log(kept.error());
    keep_admin_file(parts, contact);
    parts.people.store_everything();
    parts.front.post([&rooms] { rooms.store_again(); });
  });
}

Capacity reserve_capacity(const ServeOptions& options, const LogLine& log) {
  const Capacity capacity = reserve_descriptors(options.max_rooms);
  if (capacity.rooms < options.max_rooms) {
    log(concat("`ulimit -Hn` leaves files for ", capacity.rooms, " rooms at once, not ",
               options.max_rooms));
  }
  return capacity;
}

// Returns once every room has stopped, and every map has been saved.
Result<> run_rooms(const ServerParts& parts, Listener listener, const Gate& gate) {
  const std::string welcome = welcome_text(parts.options, listener, gate);
  const store::AdminContact contact = admin_contact(listener, gate);
  const Capacity capacity = reserve_capacity(parts.options, parts.log);
  Rooms rooms(parts, capacity.rooms);
  std::optional<GameServer> server;
  Result<> outcome;
  const auto opened = [&] {
    server.emplace(parts, rooms, std::move(listener), gate, capacity.connections);
    std::fputs(welcome.c_str(), stdout);
    std::fflush(stdout);
  };
  const auto closed = [&](const Result<>& saved) {
    outcome = saved;
    parts.front.stop();
  };
  rooms.open({opened, closed});
  keep_admin_file(parts, contact);
  restore_with_folder(parts, rooms, gate.invite, contact);
  parts.front.on_stop_signal([&] {
    parts.log("stopping");
    if (server) server->shut_down();
    rooms.close();
  });
  parts.front.run();
  // Last, since any room may publish to it.
  const Result<> saved = parts.library.close();
  store::remove_admin_file(parts.options.maps, contact);
  return saved ? outcome : saved;
}

}  // namespace

Result<> serve(const ServeOptions& options) {
  auto gate = read_gate(options);
  if (!gate) return fail(gate.error());
  prepare_process();
  const LogLine log = open_log();
  // Before the loop, whose background thread uses the book to the last.
  std::optional<store::RoomsDisk> disk;  // once the maps folder is ours
  const auto library_version = [&](const std::string& map) {
    return disk->library().version_of(map);
  };
  database::RecordStore record_store(options.maps);
  records::Book book(record_store, std::make_unique<store::ThreadWorker>(), {library_version});
  Loop loop;
  loop.hold_stop_signals();
  auto listener = Listener::open(loop, options.host, static_cast<uint16_t>(options.port));
  if (!listener) return fail(listener.error());
  gate->is_on_loopback =
      std::all_of(listener->addresses().begin(), listener->addresses().end(), is_loopback);
  gate->admin_secret = new_secret();

  auto library = store::open_disk_library({.folder = options.maps,
                                           .map = options.map,
                                           .log = log,
                                           .history_bytes = mebibytes(options.history_budget_mib)});
  if (!library) return fail(library.error());
  if (options.is_private) {
    const Result<std::string> invite = load_invite(options.maps);
    if (!invite) return fail(invite.error());
    gate->invite = *invite;
  }
  database::PeopleStore people_store(options.maps);
  people::Registry people(people_store, people_options(options, log),
                          std::make_unique<store::ThreadWorker>());
  disk.emplace(
      store::RoomsDiskOptions{.maps = options.maps,
                              .recordings = options.recordings,
                              .budget_bytes = mebibytes(options.rooms_budget_mib),
                              .recordings_budget_bytes = mebibytes(options.recordings_budget_mib),
                              .log = log});
  store::ThreadWorker publishing;
  return run_rooms({options, log, loop, people, book, *disk, *library, publishing},
                   std::move(*listener), *gate);
}

}  // namespace qek::net
