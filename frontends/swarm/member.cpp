#include "frontends/swarm/member.hpp"

namespace qek::swarm {
namespace {

constexpr size_t kMaxServerMessageBytes = kMaxCmapBytes + 1;  // a map, after its type byte
constexpr size_t kMaxShownReasonBytes = 300;

// A different stream of random numbers for each use by each member.
uint64_t seed_for(const SwarmOptions& options, int number, int use) {
  return (options.seed << 16) + static_cast<uint64_t>(number) * 3 + use;
}

DelayLine one_way(const SwarmOptions& options, uint64_t seed) {
  return {options.round_trip_ms / 2 / 1000, options.jitter_ms / 1000, seed};
}

}  // namespace

Member::Member(const SwarmOptions& options, int number, Intervals& snapshot_intervals)
    : options_(options),
      snapshot_intervals_(snapshot_intervals),
      client_({.name = concat("swarm ", number), .stopwatch = [this] { return now_seconds_; }}),
      script_(options.script, options.edits_per_second, seed_for(options, number, 0)),
      up_(one_way(options, seed_for(options, number, 1))),
      down_(one_way(options, seed_for(options, number, 2))) {
  // A server with a password waits for it before it creates a room.
  if (options.rooms > 0 && !options.admin_password.empty()) log_in();
}

Result<> Member::connect(net::Loop& loop, const net::Url& url) {
  const auto opened = [this](net::Channel& channel) { channel_ = &channel; };
  const auto ended = [this](const net::Closure& closure) {
    closure_ = closure;
    channel_ = nullptr;
    dialer_.reset();
  };
  return net::Dialer::dial(loop, url, kMaxServerMessageBytes, {this, opened, ended})
      .map([this](std::unique_ptr<net::Dialer> dialer) { dialer_ = std::move(dialer); });
}

void Member::receive(const net::Message& message) {
  if (has_asked_to_play_ && !message.payload.empty()) note_arrival(message.payload.front());
  down_.put({message.payload.begin(), message.payload.end()}, now_seconds_);
}

// This comes before the added delay, so that it shows the server's pace and not our own jitter.
void Member::note_arrival(uint8_t type) {
  if (type == wire::MapChanged::kType) ++edits_received_;
  if (type != wire::Snapshot::kType) return;
  const double now = net::clock_seconds();
  if (const auto last = std::exchange(last_snapshot_seconds_, now)) {
    snapshot_intervals_.add((now - *last) * 1000);
  }
}

Result<> Member::run_frame(double now_seconds, bool plays) {
  if (closure_) {
    const std::string reason = printable(closure_->reason, kMaxShownReasonBytes);
    return fail(reason.empty() ? "the connection was lost" : reason);
  }
  const double seconds = now_seconds - std::exchange(now_seconds_, now_seconds);
  if (channel_ == nullptr) return {};
  while (const auto packet = down_.take_due(now_seconds)) {
    if (auto received = client_.receive(*packet); !received) return received;
  }
  if (auto gained = gain_right_to_edit(); !gained) return gained;
  if (plays && !std::exchange(has_asked_to_play_, true)) client_.set_playing(true);
  client_.advance(seconds, plays ? script_.play(client_, seconds) : Command{});
  for (const wire::Notice& notice : client_.take_notices()) {
    if (notice.kind != wire::NoticeKind::error) continue;
    if (!plays) return fail(printable(notice.text, kMaxShownReasonBytes));
    ++refused_edits_;
  }
  for (Bytes& packet : client_.take_outbox()) up_.put(std::move(packet), now_seconds);
  while (auto packet = up_.take_due(now_seconds)) {
    channel_->send(net::Opcode::binary, share(std::move(*packet)));
  }
  channel_->flush();
  return {};
}

Result<> Member::gain_right_to_edit() {
  if (!client_.is_ready() || is_ready() || has_sent_password_) return {};
  if (options_.admin_password.empty()) return fail("editing here needs QEK_ADMIN_PASSWORD");
  log_in();
  return {};
}

void Member::log_in() {
  has_sent_password_ = true;
  client_.run_on_host("login " + options_.admin_password);
}

bool Member::is_ready() const {
  return client_.is_ready() &&
         (options_.script != ScriptKind::edit || client_.privileges().may_edit);
}

void Member::leave() {
  if (channel_ != nullptr) channel_->close(net::close_code::kNormal, "");
}

}  // namespace qek::swarm
