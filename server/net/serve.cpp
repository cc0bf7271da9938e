#include "server/net/serve.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>

#include "server/database/people_store.hpp"
#include "server/database/record_store.hpp"
#include "server/fleet/shared_stores.hpp"
#include "server/names/looks.hpp"
#include "server/net/fleet/sidecar.hpp"
#include "server/net/fleet/storage.hpp"
#include "server/net/game_server.hpp"
#include "server/net/io/descriptors.hpp"
#include "server/net/log.hpp"
#include "server/net/process.hpp"
#include "server/net/protocol/secrets.hpp"
#include "server/net/rooms/disk_storage.hpp"
#include "server/net/welcome.hpp"
#include "server/store/admin_file.hpp"
#include "server/store/invite.hpp"
#include "server/store/maps/disk_library.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {
namespace {

// Besides the one for its reports.
constexpr size_t kDatabaseConnections = 8;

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
void restore_with_folder(const ServerParts& parts, store::DiskBackend& folder, Rooms& rooms,
                         const std::string& invite, const store::AdminContact& contact) {
  folder.on_new_folder([&parts, &rooms, invite, contact] {
    const Result<> kept =
        invite.empty() ? Result<>() : store::keep_invite(parts.options.maps, invite);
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

Result<std::string> load_invite(const store::Path& maps) {
  const Result<> kept =
      store::has_invite(maps) ? Result<>() : store::keep_invite(maps, new_secret());
  return kept.and_then([&] { return store::read_invite(maps); });
}

Result<Listener> start_listening(Loop& loop, const ServeOptions& options, Gate& gate) {
  loop.hold_stop_signals();
  auto listener = Listener::open(loop, options.host, static_cast<uint16_t>(options.port));
  if (!listener) return listener;
  gate.is_on_loopback =
      std::all_of(listener->addresses().begin(), listener->addresses().end(), is_loopback);
  gate.admin_secret = new_secret();
  return listener;
}

// Returns once every room has stopped.
Result<> run_rooms(const ServerParts& parts, Rooms& rooms, Listener listener, const Gate& gate,
                   size_t max_connections) {
  const std::string welcome = welcome_text(parts.options, listener, gate);
  std::optional<GameServer> server;
  Result<> outcome;
  const auto opened = [&] {
    server.emplace(parts, rooms, std::move(listener), gate, max_connections);
    std::fputs(welcome.c_str(), stdout);
    std::fflush(stdout);
  };
  const auto closed = [&](const Result<>& saved) {
    outcome = saved;
    parts.front.stop();
  };
  rooms.open({opened, closed});
  parts.front.on_stop_signal([&] {
    parts.log("stopping");
    if (server) server->shut_down();
    rooms.close();
  });
  parts.front.run();
  return outcome;
}

Result<> serve_alone(const ServeOptions& options, Gate gate, const LogLine& log, Sidecar* sidecar) {
  // Before the loop, whose background thread uses these to the last.
  std::optional<store::RoomsDisk> disk;  // once the maps folder is ours
  std::optional<DiskStorage> storage;
  const auto library_version = [&](const std::string& map) {
    return disk->library().version_of(map);
  };
  const store::Path maps = options.maps;
  database::RecordStore record_store(maps);
  records::Book book(record_store, std::make_unique<store::ThreadWorker>(), {library_version});
  Loop loop;
  auto listener = start_listening(loop, options, gate);
  if (!listener) return fail(listener.error());

  auto library = store::open_disk_library({.folder = maps,
                                           .map = options.map,
                                           .log = log,
                                           .history_bytes = mebibytes(options.history_budget_mib)});
  if (!library) return fail(library.error());
  const Result<std::string> invite = options.is_private ? load_invite(maps) : "";
  if (!invite) return fail(invite.error());
  gate.invite = *invite;
  database::PeopleStore people_store(maps);
  people::Registry people(people_store, people_options(options, log),
                          std::make_unique<store::ThreadWorker>());
  disk.emplace(
      store::RoomsDiskOptions{.maps = maps,
                              .recordings = options.recordings,
                              .budget_bytes = mebibytes(options.rooms_budget_mib),
                              .recordings_budget_bytes = mebibytes(options.recordings_budget_mib),
                              .log = log});
  storage.emplace(options, *disk, *library);
  store::ThreadWorker publishing;
  const ServerParts parts{options, log, loop, people, book, *storage, publishing, sidecar, &*disk};

  const store::AdminContact contact = admin_contact(*listener, gate);
  const Capacity capacity = reserve_capacity(options, log);
  Rooms rooms(parts, capacity.rooms);
  keep_admin_file(parts, contact);
  restore_with_folder(parts, *library->backend, rooms, gate.invite, contact);
  const Result<> outcome =
      run_rooms(parts, rooms, std::move(*listener), gate, capacity.connections);
  // Last, since any room may publish to it.
  const Result<> saved = library->close();
  store::remove_admin_file(maps, contact);
  return saved ? outcome : saved;
}

// The router needs an IP address, since it looks up no name.
Result<std::string> advertised_address(const ServeOptions& options, const Listener& listener) {
  const std::optional<Address> address = options.advertised_host.empty()
                                             ? listener.addresses().front()
                                             : parse_address(options.advertised_host);
  if (!address || is_wildcard(*address)) {
    return fail("--advertise must give the IP address at which the router reaches this server");
  }
  return format_authority({format_address(*address), listener.port()});
}

Result<> serve_in_fleet(const ServeOptions& options, Gate gate, const LogLine& log,
                        Sidecar* sidecar) {
  if (options.max_rooms == 0) {
    return fail("in a fleet the main room counts too, so --max-rooms cannot be 0");
  }
  const auto postgres = database::use_postgres(options.database_url, kDatabaseConnections, log);
  if (!postgres) return fail(postgres.error());
  const auto for_reports = database::use_postgres(options.database_url, 1, log);
  const std::string id = format_hash(unpredictable_number());
  // Before the loop, whose background thread uses these to the last.
  std::optional<FleetStorage> storage;  // once there are tables
  const auto library_version = [&](const std::string& map) {
    return storage->library().version_of(map);
  };
  fleet::SharedRecords record_store(*postgres, id);
  records::Book book(record_store, std::make_unique<store::ThreadWorker>(), {library_version});
  Loop loop;
  auto listener = start_listening(loop, options, gate);
  if (!listener) return fail(listener.error());
  const Result<std::string> address = advertised_address(options, *listener);
  if (!address) return fail(address.error());

  if (Result<> prepared = fleet::prepare_tables(**postgres); !prepared) return prepared;
  if (options.is_private) {
    fleet::Connection connection = (*postgres)->open();
    gate.invite = fleet::agree_on_invite(connection, new_secret());
    if (!connection.status()) return connection.status();
  }
  fleet::SharedPeople people_store(*postgres);
  people::Registry people(people_store, people_options(options, log),
                          std::make_unique<store::ThreadWorker>());
  if (!people.load_error().empty()) return fail(people.load_error());
  storage.emplace(options, **postgres, log);
  store::ThreadWorker publishing;
  const FleetParts fleet{**postgres, **for_reports, {id, *address, gate.admin_secret}};
  const ServerParts parts{options,  log,        loop,    people,  book,
                          *storage, publishing, sidecar, nullptr, &fleet};

  const Capacity capacity = reserve_capacity(options, log);
  Rooms rooms(parts, capacity.rooms);
  log(concat("joined the fleet as ", *address));
  return run_rooms(parts, rooms, std::move(*listener), gate, capacity.connections);
}

}  // namespace

Result<> serve(const ServeOptions& options) {
  const Result<Gate> gate = read_gate(options);
  if (!gate) return fail(gate.error());
  prepare_process();
  const LogLine log = open_log();
  const auto sidecar =
      options.sidecar_port ? std::make_unique<Sidecar>(*options.sidecar_port, log) : nullptr;
  return (options.database_url.empty() ? serve_alone : serve_in_fleet)(options, *gate, log,
                                                                       sidecar.get());
}

}  // namespace qek::net
