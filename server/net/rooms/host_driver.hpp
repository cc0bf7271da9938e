#pragma once

#include <list>
#include <memory>
#include <set>
#include <string>

#include "server/host/host.hpp"
#include "server/net/io/channel_set.hpp"
#include "server/net/io/ticker.hpp"
#include "server/net/rooms/room_metrics.hpp"
#include "server/net/rooms/shell_link.hpp"
#include "server/rooms/room.hpp"
#include "server/store/recordings/recording_writer.hpp"
#include "server/store/thread_worker.hpp"
#include "sim/world/node_disposal.hpp"

namespace qek::net {

// What a client's request said of it.
struct Arrival {
  std::string address;
  wire::MapForm map_form = wire::MapForm::full;
  std::string tab;
  bool creates_room = false;
};

// Gives the host what it does without: sockets, a clock and a recording on disk. With nobody
// connected, the clock stops.
class HostDriver {
 public:
  // A client is turned away if the host closes it before accepting any packet of its.
  using Left = std::function<void(bool was_turned_away)>;
  // Called after the first tick and for each change, before any client can know of it.
  using Changed = std::function<void(const rooms::Status&)>;

  HostDriver(Loop& loop, host::Host& host, store::RecordingWriter& recording, Changed changed);

  void join(Handover socket, const Arrival& arrival, const Left& left);
  // Runs one console command with the owner's rights.
  void run_command(const std::string& line, ShellLink::Answered answered);
  // Sends every client away. `done` follows when they have been told, and the host has no work
  // left.
  void close(const Closure& closure, Callback done);

  store::RecordingWriter& recording() { return recording_; }
  RoomMetrics metrics() const;

 private:
  class SocketLink;

  void tick();
  void report_status();
  void finish_shells();
  void pace_channels();
  void measure_tick(double began);

  Loop& loop_;
  host::Host& host_;
  store::RecordingWriter& recording_;
  Changed changed_;
  rooms::Status status_;
  store::ThreadWorker freeing_;
  NodeDisposal disposal_;
  Ticker ticker_;
  std::set<Channel*> linked_;
  std::list<ShellLink> shells_;
  Callback when_idle_;
  Durations tick_times_;
  Durations thread_times_;
  std::optional<double> thread_seconds_;  // when the last tick ended; unset while the clock stands
  ChannelSet channels_;
};

}  // namespace qek::net
