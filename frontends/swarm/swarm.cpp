#include "frontends/swarm/swarm.hpp"

#include <algorithm>
#include <list>

#include "frontends/swarm/member.hpp"
#include "maps/shipped.hpp"
#include "server/net/io/ticker.hpp"
#include "server/net/protocol/scan.hpp"

namespace qek::swarm {
namespace {

constexpr int kFramesPerSecond = 2 * kTicksPerSecond;
constexpr double kMaxJoinSeconds = 60;

void add_to_query(net::Url& url, std::string_view more) {
  url.query += concat(url.query.empty() ? "" : "&", more);
}

// Takes the page's address or the socket's.
Result<net::Url> socket_url(const std::string& text) {
  auto url = net::parse_url(text.find("://") == std::string::npos ? "http://" + text : text);
  if (!url) return fail(in_quotes(text), " is not an address such as http://localhost:8765");
  if (!url->path.ends_with("/ws")) url->path += url->path.ends_with('/') ? "ws" : "/ws";
  constexpr std::string_view kRoomInLink = "#room=";
  if (const size_t at = text.find(kRoomInLink); at != std::string::npos) {
    add_to_query(*url, text.substr(at + 1));
  }
  return *url;
}

// Rooms take the shipped maps in turn. `room` counts from 0.
net::Url url_of_room(net::Url url, size_t room) {
  const std::string_view map = shipped_maps()[room % shipped_maps().size()].name;
  add_to_query(url, concat("room=swarm-", room + 1, "&map=", map));
  return url;
}

Result<> check_rooms(const SwarmOptions& options, const net::Url& url) {
  if (options.rooms > options.clients) return fail("--rooms needs a client for each room");
  if (options.rooms > 0 && !net::values_named(url.query, '&', "room").empty()) {
    return fail("the address names one room, so it cannot go with --rooms");
  }
  return {};
}

// Everyone joins, plays for the time asked, and leaves.
class Swarm {
 public:
  explicit Swarm(const SwarmOptions& options)
      : options_(options), frames_(loop_, kFramesPerSecond, [this] { run_frame(); }) {}

  Result<SwarmReport> run(const net::Url& url) {
    for (int number = 1; number <= options_.clients; ++number) {
      Member& member = members_.emplace_back(options_, number, snapshot_intervals_);
      const net::Url own =
          options_.rooms > 0 ? url_of_room(url, (number - 1) % options_.rooms) : url;
      if (const Result<> connected = member.connect(loop_, own); !connected)
        return fail(connected.error());
    }
    frames_.start();
    loop_.run();
    return *outcome_;
  }

 private:
  bool are_all(bool (Member::*is_so)() const) const {
    return std::all_of(members_.begin(), members_.end(), std::mem_fn(is_so));
  }

  void run_frame() {
    if (outcome_) {
      if (are_all(&Member::has_ended)) loop_.stop();
      return;
    }
    const double now = net::clock_seconds() - began_;
    ++frames_run_;
    int number = 0;
    for (Member& member : members_) {
      if (!has_frame_now(++number)) continue;
      const Result<> ran = member.run_frame(now, playing_since_.has_value());
      if (!ran) return give_up(concat("client ", number, ": ", ran.error()));
    }
    if (!playing_since_) return await_everyone(now);
    if (now - *playing_since_ < options_.seconds) return;
    outcome_ = report(now - *playing_since_);
    for (Member& member : members_) member.leave();
  }

  // In rooms there are hundreds, so each has every other frame, as on a screen of 60 Hz. Members
  // are dealt to the rooms in turn, and half of each room's have either frame.
  bool has_frame_now(int number) const {
    return options_.rooms == 0 || ((number - 1) / options_.rooms + frames_run_) % 2 == 0;
  }

  void await_everyone(double now) {
    if (are_all(&Member::is_ready)) {
      playing_since_ = now;
      joining_traffic_ = loop_.traffic();
    } else if (now > kMaxJoinSeconds) {
      give_up(concat("not every client had joined after ", kMaxJoinSeconds, " seconds"));
    }
  }

  void give_up(const std::string& why) {
    outcome_ = fail(why);
    loop_.stop();
  }

  SwarmReport report(double seconds) const {
    SwarmReport report{.seconds = seconds, .snapshot_intervals = snapshot_intervals_};
    client::NetStats& totals = report.totals;
    for (const Member& member : members_) {
      const client::NetStats& stats = member.stats();
      totals.commands += stats.commands;
      totals.rockets += stats.rockets;
      totals.ping_ms += stats.ping_ms;
      for (size_t cause = 0; cause < stats.corrections_by_cause.size(); ++cause) {
        totals.corrections_by_cause[cause] += stats.corrections_by_cause[cause];
      }
      report.edits += member.edits();
      report.refused_edits += member.refused_edits();
      report.edits_received += member.edits_received();
    }
    totals.ping_ms /= options_.clients;
    totals.bytes_down = loop_.traffic().bytes_received - joining_traffic_.bytes_received;
    report.bytes_up = loop_.traffic().bytes_sent - joining_traffic_.bytes_sent;
    return report;
  }

  const SwarmOptions& options_;
  net::Loop loop_;
  net::Ticker frames_;
  Intervals snapshot_intervals_;
  std::list<Member> members_;
  int64_t frames_run_ = 0;
  double began_ = net::clock_seconds();
  std::optional<double> playing_since_;
  net::Traffic joining_traffic_;
  std::optional<Result<SwarmReport>> outcome_;
};

}  // namespace

Result<SwarmReport> run_swarm(const SwarmOptions& options) {
  return socket_url(options.url).and_then([&](const net::Url& url) {
    return check_rooms(options, url).and_then([&] { return Swarm(options).run(url); });
  });
}

}  // namespace qek::swarm
