#include "server/net/fleet/sidecar.hpp"

#include "server/net/io/fetch.hpp"

namespace qek::net {
namespace {

constexpr std::chrono::seconds kSidecarPatience{2};
constexpr size_t kMaxSidecarReasonBytes = 200;

}  // namespace

// After a failed start, Agones would delete the pod, and with it the log that says why.
Sidecar::~Sidecar() {
  if (has_started_) worker_.run([this] { send("POST", "/shutdown"); });
}

void Sidecar::set_rooms(int count, int capacity) {
  has_started_ = true;
  rooms_ = count;
  capacity_ = capacity;
  send_soon();
}

void Sidecar::ping() {
  must_ping_ = true;
  send_soon();
}

void Sidecar::send_soon() {
  if (is_queued_.exchange(true)) return;
  worker_.run([this] {
    is_queued_ = false;
    send_news();
  });
}

void Sidecar::send_news() {
  const int rooms = rooms_;
  const auto move_to = [&](State state, std::string_view path) {
    if (send("POST", path)) state_ = state;
  };
  if (state_ == State::starting) move_to(State::ready, "/ready");
  if (state_ == State::starting) return;
  if (rooms > 0 && state_ == State::ready) move_to(State::allocated, "/allocate");
  if (must_ping_.exchange(false)) send("POST", "/health");
  // Its 64-bit numbers are strings, as protobuf's JSON has them.
  const std::string counter =
      concat(R"({"count":")", rooms, R"(","capacity":")", capacity_.load(), R"("})");
  if (counted_ != rooms) {
    const bool is_counted = send("PATCH", "/v1beta1/counters/rooms", counter);
    counted_ = is_counted ? std::optional(rooms) : std::nullopt;
  }
  if (rooms_ == 0 && state_ == State::allocated && !is_stopping_) move_to(State::ready, "/ready");
}

bool Sidecar::send(std::string_view method, std::string_view path, std::string_view body) {
  const auto answer =
      fetch("localhost", port_,
            concat(method, ' ', path, " HTTP/1.1\r\nHost: localhost:", port_,
                   "\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: ",
                   body.size(), "\r\n\r\n", body),
            kSidecarPatience);
  if (answer && *answer && (*answer)->status == Status::ok) {
    if (failed_path_ == path) failed_path_.clear();
    return true;
  }
  if (!failed_path_.empty()) return false;
  failed_path_ = path;
  const std::string why = !answer    ? answer.error()
                          : !*answer ? "no answer"
                                     : printable((*answer)->body, kMaxSidecarReasonBytes);
  log_(concat("Agones's sidecar has not taken ", path, ": ", why));
  return false;
}

}  // namespace qek::net
