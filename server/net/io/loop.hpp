#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "server/net/protocol/address.hpp"

// What the project uses of Asio, which is slow to compile and so is included by loop.cpp alone.
// Callbacks come from Loop::run, never from inside the call that asked for them, and never once
// their timer, socket or listener has been destroyed.
namespace qek::net {

using Clock = std::chrono::steady_clock;
using Callback = std::function<void()>;

inline double clock_seconds() {
  return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

// Bytes through all of a loop's sockets.
struct Traffic {
  uint64_t bytes_received = 0;
  uint64_t bytes_sent = 0;
};

// Must outlive everything that was made with it. It and those belong to the thread that runs it.
class Loop {
 public:
  Loop();
  ~Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  // Until `stop`.
  void run();
  // Any thread may call these two. Callbacks run in the order in which they were posted.
  void stop();
  void post(Callback callback);
  // Until then, the loop naps for a moment whenever it runs out of work, so that it wakes once for
  // many packets and not once for each. No nap lasts beyond that time.
  void gather_until(Clock::time_point time);
  // From now on SIGINT and SIGTERM do not end the program, so that nothing cuts saving short.
  void hold_stop_signals();
  // Does the same, and calls back for the first of them, even if it has come already.
  void on_stop_signal(Callback callback);
  // Runs `work` on the one background thread, and then `done` on the loop.
  void in_background(Callback work, Callback done);

  const Traffic& traffic() const;

  struct Impl;
  Impl& impl() { return *impl_; }

 private:
  std::unique_ptr<Impl> impl_;
};

class Timer {
 public:
  explicit Timer(Loop& loop);
  ~Timer();
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  // Each replaces the callback that was waiting, if there was one.
  void at(Clock::time_point time, Callback callback);
  void after(Clock::duration delay, Callback callback) {
    at(Clock::now() + delay, std::move(callback));
  }
  void cancel();

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

// A TCP connection that is on no loop, and so may pass between threads.
class LooseSocket {
 public:
  explicit LooseSocket(int descriptor) : descriptor_(descriptor) {}
  ~LooseSocket();
  LooseSocket(LooseSocket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  LooseSocket& operator=(LooseSocket&&) = delete;

 private:
  friend class Socket;

  int descriptor_;
};

// A TCP connection, with Nagle's delay turned off.
class Socket {
 public:
  struct Impl;
  explicit Socket(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  ~Socket();
  Socket(Socket&&) = default;
  Socket& operator=(Socket&&) = delete;

  static Result<Socket> connect(Loop& loop, const std::string& host, uint16_t port);
  static Result<Socket> adopt(Loop& loop, LooseSocket loose);
  // Nothing else may be called afterwards. A read that is under way may lose its bytes.
  LooseSocket release();

  const Address& peer() const;
  // The bytes stay valid until the next read. None means that the connection has ended.
  void read(std::function<void(ByteView)> done);
  // How many bytes the kernel took without waiting; nothing if the connection is broken.
  std::optional<size_t> write(ByteView bytes);
  void when_writable(Callback callback);
  void end_writing();

 private:
  std::shared_ptr<Impl> impl_;
};

class Listener {
 public:
  struct Impl;
  explicit Listener(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  ~Listener();
  Listener(Listener&&) = default;
  Listener& operator=(Listener&&) = delete;

  // Listens on every address of `host`. Port 0 picks a free one.
  static Result<Listener> open(Loop& loop, const std::string& host, uint16_t port);

  const std::vector<Address>& addresses() const;
  uint16_t port() const;
  void accept(std::function<void(Socket)> accepted);

 private:
  std::shared_ptr<Impl> impl_;
};

}  // namespace qek::net
