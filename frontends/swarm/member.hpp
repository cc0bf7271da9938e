#pragma once

#include "frontends/swarm/delay_line.hpp"
#include "frontends/swarm/swarm.hpp"
#include "server/net/io/dialer.hpp"

namespace qek::swarm {

// One client of the swarm, with its script and its own poor connection.
class Member : public net::Receiver {
 public:
  // Once it plays, it adds the time between its snapshots to `snapshot_intervals`.
  Member(const SwarmOptions& options, int number, Intervals& snapshot_intervals);

  Result<> connect(net::Loop& loop, const net::Url& url);
  // Stands still until `plays`. An error says why the client cannot go on.
  Result<> run_frame(double now_seconds, bool plays);
  void leave();

  // It has the map and, if its script edits, the right to.
  bool is_ready() const;
  bool has_ended() const { return closure_.has_value(); }
  const client::NetStats& stats() const { return client_.stats(); }
  uint64_t edits() const { return script_.edits(); }
  uint64_t refused_edits() const { return refused_edits_; }
  uint64_t edits_received() const { return edits_received_; }

 private:
  void receive(const net::Message& message) override;
  void note_arrival(uint8_t type);
  Result<> gain_right_to_edit();
  void log_in();

  const SwarmOptions& options_;
  Intervals& snapshot_intervals_;
  client::Client client_;
  Script script_;
  DelayLine up_;
  DelayLine down_;
  std::unique_ptr<net::Dialer> dialer_;
  net::Channel* channel_ = nullptr;
  std::optional<net::Closure> closure_;
  double now_seconds_ = 0;
  bool has_asked_to_play_ = false;
  bool has_sent_password_ = false;
  uint64_t refused_edits_ = 0;
  uint64_t edits_received_ = 0;
  std::optional<double> last_snapshot_seconds_;
};

}  // namespace qek::swarm
