#include "frontends/cli/commands.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

#include "frontends/swarm/swarm.hpp"
#include "schemas/json.hpp"

namespace qek::cli {
namespace {

struct SwarmArguments {
  swarm::SwarmOptions options;
  std::string script = "fight";
  bool json = false;
};

using Figures = std::vector<std::pair<std::string_view, uint64_t>>;

Figures swarm_figures(const swarm::SwarmReport& report, int clients) {
  const client::NetStats& totals = report.totals;
  const auto per_client_second = [&](uint64_t bytes) {
    return std::llround(static_cast<double>(bytes) / report.seconds / clients);
  };
  return {{"clients", clients},
          {"commands", totals.commands},
          {"rockets", totals.rockets},
          {"edits", report.edits},
          {"refused_edits", report.refused_edits},
          {"edits_received", report.edits_received},
          {"ping_ms", totals.ping_ms},
          {"snapshot_interval_ms", std::llround(report.snapshot_intervals.mean_ms())},
          {"snapshot_interval_p99_ms", report.snapshot_intervals.p99_ms()},
          {"bytes_down_per_client_second", per_client_second(totals.bytes_down)},
          {"bytes_up_per_client_second", per_client_second(report.bytes_up)},
          {"unexplained_corrections", totals.corrections(wire::Cause::unexplained)},
          {"corrections", totals.corrections()}};
}

Figures cause_figures(const client::NetStats& totals) {
  Figures figures;
  for (size_t cause = 0; cause < wire::kCauseNames.size(); ++cause) {
    figures.emplace_back(wire::kCauseNames[cause], totals.corrections_by_cause[cause]);
  }
  return figures;
}

std::string figures_json(const Figures& figures, const Figures& causes) {
  JsonWriter json;
  json.object([&] {
    for (const auto& [name, value] : figures) json.field(name, value);
    json.key("corrections_by_cause").object([&] {
      for (const auto& [name, value] : causes) json.field(name, value);
    });
  });
  return json.text() + '\n';
}

std::string figure_lines(const Figures& figures, std::string_view indent) {
  constexpr size_t kValueColumn = 30;
  std::string text;
  for (const auto& [name, value] : figures) {
    std::string label = concat(indent, name);
    std::replace(label.begin(), label.end(), '_', ' ');
    label.resize(kValueColumn, ' ');
    text += concat(label, value, '\n');
  }
  return text;
}

Result<Exit> run_swarm_command(SwarmArguments& arguments) {
  const auto& names = swarm::kScriptNames;
  const auto script = std::find(names.begin(), names.end(), arguments.script);
  if (script == names.end()) {
    return fail("--script is fight, rocket-jump or edit, not ", in_quotes(arguments.script));
  }
  arguments.options.script = static_cast<swarm::ScriptKind>(script - names.begin());
  arguments.options.admin_password = admin_password();
  const auto report = swarm::run_swarm(arguments.options);
  if (!report) return fail(report.error());
  const Figures figures = swarm_figures(*report, arguments.options.clients);
  const Figures causes = cause_figures(report->totals);
  const std::string text = arguments.json ? figures_json(figures, causes)
                                          : figure_lines(figures, "") + figure_lines(causes, "  ");
  std::fputs(text.c_str(), stdout);
  return report->totals.corrections(wire::Cause::unexplained) == 0 ? Exit::fine : Exit::mismatch;
}

}  // namespace

Subcommand swarm_command() {
  const auto arguments = std::make_shared<SwarmArguments>();
  swarm::SwarmOptions& options = arguments->options;
  return {
      .name = "swarm",
      .help = "Run clients without screens against a server, and count their corrections.",
      .footer =
          "It exits 1 if a correction is unexplained. The edit script changes the server's map, "
          "high in the\nsky, and logs in with QEK_ADMIN_PASSWORD if it must. With --rooms it logs "
          "in at once, so that\nit may create them.\n\n"
          "Example:\n"
          "  qek swarm http://localhost:8765 --clients 1 --script rocket-jump --rtt 200 --jitter "
          "50",
      .options = {{"url", "The address that the server printed", &options.url, true},
                  {"--clients", "How many, in all", &options.clients, false,
                   Range{1, swarm::kMaxClients}},
                  {"--rooms", "Spread them over this many rooms, on the shipped maps in turn",
                   &options.rooms, false, Range{0, swarm::kMaxClients}},
                  {"--seconds", "How long they play, once all have joined", &options.seconds, false,
                   Range{0.5, 1'000'000}},
                  {"--rtt", "Milliseconds to add to the round trip", &options.round_trip_ms, false,
                   Range{0, 5000}},
                  {"--jitter", "Milliseconds by which each packet may be early or late",
                   &options.jitter_ms, false, Range{0, 2000}},
                  {"--script", "fight, rocket-jump or edit", &arguments->script},
                  {"--edit-rate", "Edits a second from each client, in the edit script",
                   &options.edits_per_second, false, Range{0, 500}},
                  {"--seed", "For the scripts and the jitter", &options.seed},
                  {"--json", "Print one JSON object", &arguments->json}},
      .run = [arguments] { return run_swarm_command(*arguments); }};
}

}  // namespace qek::cli
