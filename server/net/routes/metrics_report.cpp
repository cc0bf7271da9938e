#include "server/net/routes/metrics_report.hpp"

#include <ctime>

#include "server/net/process.hpp"

namespace qek::net {
namespace {

void report_matches(MetricsPage& page, const RoomMetrics& totals) {
  page.gauge("qek_players", "Humans connected.", totals.players);
  page.gauge("qek_bots", "Bots in the rooms that are awake.", totals.bots);
  page.counter("qek_edits_total", "Changes made to maps.", totals.host.edits);
  page.histogram("qek_tick_seconds", "Time to run a tick and send its packets.", totals.tick_times);
  page.histogram("qek_tick_cpu_seconds",
                 "Processor time of a room's thread for a tick and for all I/O since the last.",
                 totals.thread_times);
  page.counter("qek_skipped_ticks_total", "Ticks left out because the server fell behind.",
               totals.skipped_ticks);
}

void report_refusals(MetricsPage& page, const RoomMetrics& totals,
                     const ConnectionCounters& connections) {
  const host::HostCounters& host = totals.host;
  const std::pair<std::string_view, uint64_t> kinds[] = {
      {"request", connections.refused_requests},
      {"frame", totals.broken_websockets},
      {"join", host.refused_joins},
      {"command", host.refused_commands},
      {"edit", host.refused_edits},
      {"client", host.dropped_clients},
  };
  page.begin_family("qek_refusals_total", "counter", "Things refused, by kind.");
  for (const auto& [kind, count] : kinds) {
    page.sample(concat("qek_refusals_total{kind=\"", kind, "\"}"), count);
  }
}

}  // namespace

Response report_metrics(const RoomMetrics& totals, const rooms::Directory& directory,
                        const Server& server) {
  MetricsPage page;
  report_matches(page, totals);
  report_refusals(page, totals, server.counters());
  page.gauge("qek_rooms_awake", "Rooms that are awake, besides the main one.", directory.awake());
  page.gauge("qek_rooms_asleep", "Rooms that are asleep.", directory.asleep());
  page.gauge("qek_connections", "Open connections.", server.connections());
  page.counter("qek_requests_total", "HTTP requests answered.", server.counters().requests);
  page.counter("qek_received_bytes_total", "Bytes read from sockets.",
               totals.traffic.bytes_received);
  page.counter("qek_sent_bytes_total", "Bytes written to sockets.", totals.traffic.bytes_sent);
  page.counter("process_cpu_seconds_total", "Processor time of all threads.",
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  if (const std::optional<uint64_t> bytes = resident_bytes()) {
    page.gauge("process_resident_memory_bytes", "Memory in use.", *bytes);
  }
  return uncached(content_response("text/plain; version=0.0.4; charset=utf-8",
                                   share({page.text().begin(), page.text().end()})));
}

}  // namespace qek::net
