#include "server/net/io/loop.hpp"

#include <netinet/tcp.h>
#include <unistd.h>

#include <asio/connect.hpp>
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <list>
#include <thread>

#include "server/net/protocol/url.hpp"

namespace qek::net {
namespace {

using asio::ip::tcp;

constexpr size_t kReadBytes = 4 << 10;  // each socket has such a buffer, and most packets are tiny
// Left to itself the kernel hides megabytes for a client that is not reading.
constexpr int kMaxUnsentKernelBytes = 64 << 10;
// Waking costs more than a small packet does. This is also the most that a nap adds to a ping.
constexpr auto kNap = std::chrono::milliseconds(4);
// With many rooms awake, waking is a third of the work, so each naps until its next tick.
constexpr auto kNapAmongMany = std::chrono::milliseconds(17);
constexpr int kManyLoops = 32;
// Accepting fails when descriptors run out, and would fail again at once.
constexpr auto kAcceptRetryDelay = std::chrono::milliseconds(100);
// A port that is free for IPv4 may be taken for IPv6.
constexpr int kFreePortAttempts = 16;

std::atomic<int> running_loops = 0;  // in this process

Address from_asio(const asio::ip::address& address) {
  return {address.is_v6()
              ? address.to_v6().to_bytes()
              : asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4()).to_bytes()};
}

Result<std::vector<tcp::endpoint>> resolve(asio::io_context& io, const std::string& host,
                                           uint16_t port) {
  // Browsers take localhost to be both, whatever the system's resolver says.
  if (host == "localhost") {
    return std::vector<tcp::endpoint>{{asio::ip::address_v4::loopback(), port},
                                      {asio::ip::address_v6::loopback(), port}};
  }
  asio::error_code error;
  const auto address = asio::ip::make_address(host, error);
  if (!error) return std::vector<tcp::endpoint>{{address, port}};
  std::vector<tcp::endpoint> endpoints;
  for (const auto& entry : tcp::resolver(io).resolve(host, std::to_string(port), error)) {
    if (std::find(endpoints.begin(), endpoints.end(), entry.endpoint()) == endpoints.end()) {
      endpoints.push_back(entry.endpoint());
    }
  }
  if (error) return fail("cannot find the address of ", in_quotes(host), ": ", error.message());
  return endpoints;
}

}  // namespace

struct Loop::Impl {
  asio::io_context io{1};
  std::optional<asio::signal_set> signals;
  std::optional<asio::thread_pool> background;
  Traffic traffic;
  Clock::time_point gathers_until;
};

Loop::Loop() : impl_(std::make_unique<Impl>()) {}

Loop::~Loop() {
  if (!impl_->signals) return;
  impl_->signals.reset();
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_IGN);
}

void Loop::run() {
  const auto awaits_posts = asio::make_work_guard(impl_->io);
  ++running_loops;
  while (impl_->io.run_one() > 0) {
    impl_->io.poll();
    const auto nap = running_loops > kManyLoops ? kNapAmongMany : kNap;
    std::this_thread::sleep_until(std::min(Clock::now() + nap, impl_->gathers_until));
  }
  --running_loops;
}

void Loop::gather_until(Clock::time_point time) { impl_->gathers_until = time; }
void Loop::stop() { impl_->io.stop(); }
void Loop::post(Callback callback) { asio::post(impl_->io, std::move(callback)); }
const Traffic& Loop::traffic() const { return impl_->traffic; }

void Loop::hold_stop_signals() {
  if (!impl_->signals) impl_->signals.emplace(impl_->io, SIGINT, SIGTERM);
}

void Loop::on_stop_signal(Callback callback) {
  hold_stop_signals();
  impl_->signals->async_wait([callback = std::move(callback)](asio::error_code error, int) {
    if (!error) callback();
  });
}

void Loop::in_background(Callback work, Callback done) {
  if (!impl_->background) impl_->background.emplace(1);
  asio::post(*impl_->background,
             [&io = impl_->io, work = std::move(work), done = std::move(done)]() mutable {
               work();
               asio::post(io, std::move(done));
             });
}

struct Timer::Impl {
  explicit Impl(asio::io_context& io) : timer(io) {}

  asio::steady_timer timer;
  uint64_t setting = 0;  // Asio cannot cancel a wait that is already due
};

Timer::Timer(Loop& loop) : impl_(std::make_shared<Impl>(loop.impl().io)) {}
Timer::~Timer() { cancel(); }

void Timer::at(Clock::time_point time, Callback callback) {
  impl_->timer.expires_at(time);
  impl_->timer.async_wait(
      [impl = impl_, setting = ++impl_->setting, callback = std::move(callback)](asio::error_code) {
        if (impl->setting == setting) callback();
      });
}

void Timer::cancel() {
  ++impl_->setting;
  impl_->timer.cancel();
}

LooseSocket::~LooseSocket() {
  if (descriptor_ >= 0) close(descriptor_);
}

struct Socket::Impl {
  Impl(tcp::socket connected, Traffic& totals) : socket(std::move(connected)), traffic(totals) {
    asio::error_code ignored;  // a connection that is already gone fails its first read
    peer = from_asio(socket.remote_endpoint(ignored).address());
    socket.non_blocking(true, ignored);
    socket.set_option(tcp::no_delay(true), ignored);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMaxUnsentKernelBytes,
               sizeof kMaxUnsentKernelBytes);
  }

  tcp::socket socket;
  Traffic& traffic;
  Address peer;
  std::array<uint8_t, kReadBytes> buffer;
};

Socket::~Socket() {
  asio::error_code ignored;
  if (impl_) impl_->socket.close(ignored);
}

Result<Socket> Socket::connect(Loop& loop, const std::string& host, uint16_t port) {
  const auto endpoints = resolve(loop.impl().io, host, port);
  if (!endpoints) return fail(endpoints.error());
  tcp::socket socket(loop.impl().io);
  asio::error_code error;
  asio::connect(socket, *endpoints, error);
  if (error) {
    return fail("cannot connect to ", format_authority({host, port}), ": ", error.message());
  }
  return Socket(std::make_shared<Impl>(std::move(socket), loop.impl().traffic));
}

Result<Socket> Socket::adopt(Loop& loop, LooseSocket loose) {
  tcp::socket socket(loop.impl().io);
  asio::error_code error;
  socket.assign(tcp::v6(), loose.descriptor_, error);  // once connected, the family plays no part
  if (error) return fail("cannot take up a connection: ", error.message());
  loose.descriptor_ = -1;
  return Socket(std::make_shared<Impl>(std::move(socket), loop.impl().traffic));
}

LooseSocket Socket::release() {
  asio::error_code ignored;  // a socket that has none gives no descriptor, which nobody can adopt
  return LooseSocket(std::exchange(impl_, nullptr)->socket.release(ignored));
}

const Address& Socket::peer() const { return impl_->peer; }

void Socket::read(std::function<void(ByteView)> done) {
  impl_->socket.async_read_some(asio::buffer(impl_->buffer), [impl = impl_, done = std::move(done)](
                                                                 asio::error_code, size_t count) {
    impl->traffic.bytes_received += count;
    if (impl->socket.is_open()) done(ByteView(impl->buffer).first(count));
  });
}

std::optional<size_t> Socket::write(ByteView bytes) {
  asio::error_code error;
  const size_t count = impl_->socket.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  if (error && error != asio::error::would_block) return std::nullopt;
  impl_->traffic.bytes_sent += count;
  return count;
}

void Socket::when_writable(Callback callback) {
  impl_->socket.async_wait(tcp::socket::wait_write,
                           [impl = impl_, callback = std::move(callback)](asio::error_code) {
                             if (impl->socket.is_open()) callback();
                           });
}

void Socket::end_writing() {
  asio::error_code ignored;
  impl_->socket.shutdown(tcp::socket::shutdown_send, ignored);
}

struct Listener::Impl : std::enable_shared_from_this<Impl> {
  struct Door {
    explicit Door(Loop& loop) : acceptor(loop.impl().io), retry(loop) {}

    tcp::acceptor acceptor;
    Timer retry;
  };

  explicit Impl(Loop& owner) : loop(owner) {}

  asio::error_code listen(const tcp::endpoint& endpoint) {
    tcp::acceptor& acceptor = doors.emplace_back(loop).acceptor;
    asio::error_code error;
    acceptor.open(endpoint.protocol(), error);
    if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error && endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false), error);
    if (!error) acceptor.bind(endpoint, error);
    if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
    if (!error) port = acceptor.local_endpoint(error).port();
    if (error) doors.pop_back();
    return error;
  }

  // An address that the machine lacks is left out, but one that is taken would send players to
  // another program.
  asio::error_code listen(const std::vector<tcp::endpoint>& endpoints) {
    asio::error_code error;
    for (const tcp::endpoint& endpoint : endpoints) {
      error = listen({endpoint.address(), doors.empty() ? endpoint.port() : port});
      if (error == asio::error::address_in_use) return error;
      if (!error) addresses.push_back(from_asio(endpoint.address()));
    }
    return doors.empty() ? error : asio::error_code();
  }

  void accept(Door& door) {
    door.acceptor.async_accept(
        [this, keep = shared_from_this(), &door](asio::error_code error, tcp::socket socket) {
          if (doors.empty()) return;
          if (error) return door.retry.after(kAcceptRetryDelay, [this, &door] { accept(door); });
          accept(door);
          accepted(Socket(std::make_shared<Socket::Impl>(std::move(socket), loop.impl().traffic)));
        });
  }

  Loop& loop;
  std::list<Door> doors;
  std::vector<Address> addresses;
  uint16_t port = 0;
  std::function<void(Socket)> accepted;
};

Listener::~Listener() {
  if (impl_) impl_->doors.clear();
}

Result<Listener> Listener::open(Loop& loop, const std::string& host, uint16_t port) {
  const auto endpoints = resolve(loop.impl().io, host, port);
  if (!endpoints) return fail(endpoints.error());
  asio::error_code error;
  for (int attempt = 0; attempt < (port == 0 ? kFreePortAttempts : 1); ++attempt) {
    auto impl = std::make_shared<Impl>(loop);
    error = impl->listen(*endpoints);
    if (!error) return Listener(std::move(impl));
  }
  if (error == asio::error::address_in_use) {
    return fail("port ", port, " is already in use: stop what is using it, or choose another port");
  }
  return fail("cannot listen on ", format_authority({host, port}), ": ", error.message());
}

const std::vector<Address>& Listener::addresses() const { return impl_->addresses; }
uint16_t Listener::port() const { return impl_->port; }

void Listener::accept(std::function<void(Socket)> accepted) {
  impl_->accepted = std::move(accepted);
  for (Impl::Door& door : impl_->doors) impl_->accept(door);
}

}  // namespace qek::net
