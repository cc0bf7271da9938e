#pragma once

#include <atomic>
#include <optional>

#include "server/library/log_line.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {

inline constexpr uint16_t kDefaultSidecarPort = 9358;

// Tells Agones, through its sidecar's REST interface, whether this server has rooms. No call waits.
// The sidecar may start late or fail, so each health ping first sends whatever it has yet to hear.
class Sidecar {
 public:
  Sidecar(uint16_t port, LogLine log) : port_(port), log_(std::move(log)) {}
  ~Sidecar();  // says that the server is shutting down
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;

  // The first call says that the server is ready.
  void set_rooms(int count, int capacity);
  void ping();
  // From now on it does not say that it is ready again.
  void on_stopping() { is_stopping_ = true; }

 private:
  enum class State : uint8_t { starting, ready, allocated };

  void send_soon();
  // These run on the worker.
  void send_news();
  bool send(std::string_view method, std::string_view path, std::string_view body = "{}");

  const uint16_t port_;
  const LogLine log_;
  std::atomic<int> rooms_ = 0;
  std::atomic<int> capacity_ = 0;
  std::atomic<bool> has_started_ = false;
  std::atomic<bool> must_ping_ = false;
  std::atomic<bool> is_queued_ = false;
  std::atomic<bool> is_stopping_ = false;

  // The worker's own: what the sidecar has accepted, and what it last refused.
  State state_ = State::starting;
  std::optional<int> counted_;
  std::string failed_path_;
  store::ThreadWorker worker_;  // last, so that it finishes its tasks first
};

}  // namespace qek::net
