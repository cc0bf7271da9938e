#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <stdexcept>
#include <string>

#include "frontends/client/client.hpp"
#include "server/host/host.hpp"
#include "server/library/memory_backend.hpp"
#include "server/people/memory_store.hpp"

// The real host and real clients, over a seeded network and clock. Link qek::host and qek::client.
namespace qek::test {

struct Conditions {
  double round_trip_ms = 20;
  double jitter_ms = 0;  // each packet is early or late by up to this, each way
  double frames_per_second = 60;
  double clock_rate = 1;  // of the client's clock against the host's
  std::string token;
  std::string address = "192.0.2.1";
  wire::MapForm map_form = wire::MapForm::full;
  std::string tab;
  bool creates_room = false;
};

// A packet that a client of this build was sent.
inline wire::ToClient decode_newest(ByteView packet) {
  return *wire::protocol2::ToClientDecoder().decode(packet).value();
}

// One direction of a connection. Like TCP, it delays but never loses or reorders.
class Pipe {
 public:
  void put(Bytes packet, double arrival) {
    bytes_ += packet.size();
    packets_.emplace_back(arrival, std::move(packet));
  }

  std::optional<Bytes> take(double now) {
    if (packets_.empty() || packets_.front().first > now) return std::nullopt;
    Bytes packet = std::move(packets_.front().second);
    packets_.pop_front();
    bytes_ -= packet.size();
    return packet;
  }

  size_t bytes() const { return bytes_; }

 private:
  std::deque<std::pair<double, Bytes>> packets_;
  size_t bytes_ = 0;
};

class SimulatedClient : public host::Link {
 public:
  SimulatedClient(const std::string& name, Conditions network, uint64_t seed, const double& now)
      : conditions(std::move(network)),
        client({name, conditions.token, [&now] { return now; }}),
        random_{seed},
        now_(now),
        last_frame_(now) {
    map_form = conditions.map_form;
    tab = conditions.tab;
    creates_room = conditions.creates_room;
  }

  Conditions conditions;
  client::Client client;
  Command held;
  client::Scene scene;                             // of the latest frame
  std::function<void(SimulatedClient&)> on_frame;  // after each frame
  std::function<void(Bytes&)> tamper;              // with each packet from the host
  double stalled_until = 0;                        // nothing crosses the network
  double hidden_until = 0;                         // no frames run
  std::vector<wire::Notice> notices;
  std::string closed_because;

  // Whether any notice so far holds this text.
  bool was_told(std::string_view text) const {
    return std::any_of(notices.begin(), notices.end(), [&](const wire::Notice& notice) {
      return notice.text.find(text) != std::string::npos;
    });
  }

  void send(SharedBytes packet) override { down_.put(*packet, arrival()); }
  void close(host::CloseCode /*code*/, std::string_view reason) override {
    closed_because = reason;
  }
  size_t queued_bytes() const override { return now_ < stalled_until ? down_.bytes() : 0; }

  void run(host::Host& host) {
    if (now_ >= stalled_until) {
      while (const auto packet = up_.take(now_)) host.receive(*this, *packet);
      while (auto packet = down_.take(now_)) {
        if (tamper) tamper(*packet);
        if (const Result<> taken = client.receive(*packet); !taken) {
          throw std::runtime_error(taken.error());
        }
      }
    }
    if (now_ >= next_frame_ && now_ >= hidden_until) run_frame();
    for (Bytes& packet : client.take_outbox()) up_.put(std::move(packet), arrival());
    for (wire::Notice& notice : client.take_notices()) notices.push_back(std::move(notice));
  }

 private:
  double arrival() {
    return now_ +
           (conditions.round_trip_ms / 2 + conditions.jitter_ms * random_.between(-1, 1)) / 1000;
  }

  void run_frame() {
    client.advance((now_ - last_frame_) * conditions.clock_rate, held);
    client.fill_scene(scene);
    last_frame_ = now_;
    next_frame_ = std::max(next_frame_ + 1 / conditions.frames_per_second, now_);
    if (on_frame) on_frame(*this);
  }

  Random random_;
  const double& now_;
  double last_frame_;
  double next_frame_ = 0;
  Pipe up_;
  Pipe down_;
};

class SimulatedMatch {
 public:
  // The map is saved in the store as "test". `people` sets up the registry, unless the options have
  // one.
  explicit SimulatedMatch(Map map = {}, const host::HostOptions& options = {.bots = 0},
                          people::Options people = {})
      : seed_(options.seed),
        registry(people_store, with_clock(std::move(people))),
        host(with_own_parts(options), maps, open(std::move(map))) {}
  // On the caller's library, which leaves `store` and `maps` unused.
  SimulatedMatch(library::MapLibrary& library, library::OpenedMap map,
                 const host::HostOptions& options, people::Options people = {})
      : seed_(options.seed),
        registry(people_store, with_clock(std::move(people))),
        host(with_own_parts(options), library, std::move(map)) {}

 private:
  uint64_t seed_;
  int64_t slices_ = 0;
  double now_ = 0;

 public:
  people::MemoryStore people_store;
  people::Registry registry;
  library::MemoryBackend store;
  library::MapLibrary maps{store};
  library::InlineWorker map_encoder;  // so that a large world takes a tick, as on a server
  host::Host host;
  std::list<SimulatedClient> clients;
  std::function<void()> on_tick;  // after each of the host's ticks

  double now() const { return now_; }

  // Connects, and nothing more.
  SimulatedClient& connect(const std::string& name, Conditions conditions = {}) {
    SimulatedClient& added =
        clients.emplace_back(name, std::move(conditions), seed_ * 1000 + clients.size(), now_);
    host.connect(added, added.conditions.address);
    return added;
  }

  // Connects, clicks to play, and runs until the player is in the arena.
  SimulatedClient& join(const std::string& name, Conditions conditions = {}) {
    SimulatedClient& added = connect(name, std::move(conditions));
    added.client.set_playing(true);
    if (!run_until([&] { return added.client.is_ready() && added.client.self().is_alive(); })) {
      throw std::runtime_error(name + " could not join: " + added.closed_because);
    }
    return added;
  }

  void run(double seconds) {
    run_until([] { return false; }, seconds);
  }

  bool run_until(const std::function<bool()>& is_done, double seconds = 10) {
    const double end = now_ + seconds;
    while (!is_done()) {
      if (now_ >= end) return false;
      now_ = static_cast<double>(++slices_) / (kTicksPerSecond * kSlicesPerTick);
      for (SimulatedClient& each : clients) each.run(host);
      if (slices_ % kSlicesPerTick != 0) continue;
      host.tick();
      if (on_tick) on_tick();
    }
    return true;
  }

  // Runs a host command, and returns the first answer to it.
  std::string ask(SimulatedClient& asker, const std::string& line) {
    asker.notices.clear();
    asker.client.run_on_host(line);
    const auto is_answer = [](const wire::Notice& notice) {
      return notice.kind != wire::NoticeKind::news && notice.kind != wire::NoticeKind::chat;
    };
    const auto answer = [&] {
      return std::find_if(asker.notices.begin(), asker.notices.end(), is_answer);
    };
    if (!run_until([&] { return answer() != asker.notices.end(); })) return "(no answer)";
    std::string text = answer()->text;
    run(0.1);
    return text;
  }

  // The host's own view of a client's player.
  const Player& player(const SimulatedClient& of) const {
    return *host.state().find_player(of.client.id());
  }

 private:
  static constexpr int kSlicesPerTick = 8;

  people::Options with_clock(people::Options options) {
    if (!options.clock) options.clock = [this] { return now_; };
    return options;
  }

  host::HostOptions with_own_parts(host::HostOptions options) {
    if (options.people == nullptr) options.people = &registry;
    options.map_encoder = &map_encoder;
    return options;
  }

  library::OpenedMap open(Map map) {
    store.add("test", std::move(map));
    return maps.open("test").get().value();
  }
};

}  // namespace qek::test
