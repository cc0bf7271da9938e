#pragma once

#include <memory>
#include <span>
#include <string>

#include "server/host/link.hpp"
#include "server/host/options.hpp"
#include "server/library/map_library.hpp"
#include "sim/step.hpp"

namespace qek::host {

struct Subsystems;

// One match, with no sockets, clock or disk: packets in, packets out. It runs behind Asio, inside
// the page and in tests. Every call comes from one thread.
class Host {
 public:
  // `map` has been opened for this room, and the host closes it. The library must outlive the host.
  Host(HostOptions options, library::MapLibrary& library, library::OpenedMap map);
  ~Host();
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  // Admits the client, or closes the link with the reason, perhaps only once the client has said
  // who it is. The link must live until it is closed or disconnected. `address` serves bans and
  // login limits, and is never recorded.
  void connect(Link& link, std::string address);
  // The same for `qek admin`, which has no player and the owner's rights. Each ConsoleLine that it
  // sends is answered by a Notice.
  void connect_shell(Link& link);
  // These two ignore a link that the host has closed.
  void receive(Link& link, ByteView packet);
  void disconnect(Link& link);

  // Call 60 times a second, unless is_idle.
  void tick();

  const State& state() const;
  // What the last tick gave to `step` and got back, for the recorder.
  std::span<const Input> last_inputs() const;
  std::span<const Event> last_events() const;

  int humans() const;
  // Nobody is connected and nothing is left to do, so ticks may stop until the next connect.
  bool is_idle() const;
  const HostCounters& counters() const;

 private:
  std::unique_ptr<Subsystems> subsystems_;
};

}  // namespace qek::host
