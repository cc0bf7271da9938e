#include "server/net/rooms/room_metrics.hpp"

namespace qek::net {

void RoomMetrics::add(const RoomMetrics& other) {
  players += other.players;
  bots += other.bots;
  host.edits += other.host.edits;
  host.refused_edits += other.host.refused_edits;
  host.refused_commands += other.host.refused_commands;
  host.refused_joins += other.host.refused_joins;
  host.dropped_clients += other.host.dropped_clients;
  traffic.bytes_received += other.traffic.bytes_received;
  traffic.bytes_sent += other.traffic.bytes_sent;
  broken_websockets += other.broken_websockets;
  skipped_ticks += other.skipped_ticks;
  tick_times.add(other.tick_times);
  thread_times.add(other.thread_times);
}

}  // namespace qek::net
