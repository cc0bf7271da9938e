#pragma once

#include <memory>
#include <set>

#include "server/host/host.hpp"
#include "server/net/io/channel.hpp"
#include "server/net/io/ticker.hpp"
#include "server/net/metrics.hpp"
#include "server/store/recording_writer.hpp"
#include "server/store/thread_worker.hpp"
#include "sim/world/node_disposal.hpp"

namespace qek::net {

// Gives the host what it does without: sockets, a clock and a recording on disk. With nobody
// connected, the clock stops.
class Arena {
 public:
  Arena(Loop& loop, host::Host& host, store::RecordingWriter& recording);

  std::unique_ptr<Receiver> join(Channel& channel, std::string address, wire::MapForm map_form,
                                 std::string tab);

  // Call once every client has gone. `done` follows when the host has no work left.
  void wind_down(Callback done);

  const host::Host& host() const { return host_; }
  store::RecordingWriter& recording() { return recording_; }
  uint64_t skipped_ticks() const { return ticker_.skipped_ticks(); }
  const Durations& tick_times() const { return tick_times_; }
  // The thread's processor time from the end of one tick to the end of the next, so with all the
  // packets and joins between them, and without any time lost to other programs.
  const Durations& thread_times() const { return thread_times_; }

 private:
  class Seat;

  void tick();
  void pace_channels();
  void measure_tick(double began);

  Loop& loop_;
  host::Host& host_;
  store::RecordingWriter& recording_;
  store::ThreadWorker freeing_;
  NodeDisposal disposal_;
  Ticker ticker_;
  std::set<Channel*> channels_;
  Callback when_idle_;
  Durations tick_times_;
  Durations thread_times_;
  std::optional<double> thread_seconds_;  // when the last tick ended; unset while asleep
};

}  // namespace qek::net
