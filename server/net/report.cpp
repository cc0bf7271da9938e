#include "server/net/report.hpp"

#include <algorithm>
#include <ctime>

namespace qek::net {
namespace {

void report_match(MetricsPage& page, const Arena& arena) {
  const host::Host& host = arena.host();
  const auto& players = host.state().players;
  page.gauge("qek_players", "Humans connected.", host.humans());
  page.gauge("qek_bots", "Bots in the match.",
             std::count_if(players.begin(), players.end(),
                           [](const Player& player) { return player.is_bot; }));
  page.counter("qek_edits_total", "Changes made to maps.", host.counters().edits);
  page.histogram("qek_tick_seconds", "Time to run a tick and send its packets.",
                 arena.tick_times());
  page.histogram("qek_tick_cpu_seconds",
                 "Processor time of the tick thread for a tick and for all I/O since the last.",
                 arena.thread_times());
  page.counter("qek_skipped_ticks_total", "Ticks left out because the server fell behind.",
               arena.skipped_ticks());
}

void report_refusals(MetricsPage& page, const host::HostCounters& host,
                     const ConnectionCounters& connections) {
  const std::pair<std::string_view, uint64_t> kinds[] = {
      {"request", connections.refused_requests},
      {"frame", connections.broken_websockets},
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

Response report_metrics(const Arena& arena, const Server& server, const Traffic& traffic) {
  MetricsPage page;
  report_match(page, arena);
  report_refusals(page, arena.host().counters(), server.counters());
  page.gauge("qek_connections", "Open connections.", server.connections());
  page.counter("qek_requests_total", "HTTP requests answered.", server.counters().requests);
  page.counter("qek_received_bytes_total", "Bytes read from sockets.", traffic.bytes_received);
  page.counter("qek_sent_bytes_total", "Bytes written to sockets.", traffic.bytes_sent);
  page.counter("process_cpu_seconds_total", "Processor time of all threads.",
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  Response response = content_response("text/plain; version=0.0.4; charset=utf-8",
                                       share({page.text().begin(), page.text().end()}));
  response.headers.add("Cache-Control", "no-store");
  return response;
}

}  // namespace qek::net
