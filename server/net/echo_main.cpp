// qek-ws-echo: the server's WebSocket code without the game, for outside test suites.

#include <cstdio>
#include <tuple>

#include "server/net/io/channel_set.hpp"
#include "server/net/io/descriptors.hpp"
#include "server/net/io/server.hpp"
#include "server/net/protocol/scan.hpp"

namespace {

using namespace qek::net;

constexpr size_t kMaxEchoBytes = 16 << 20;

class Echo : public Receiver {
 public:
  explicit Echo(Channel& channel) : channel_(channel) {}

  void receive(const Message& message) override {
    channel_.send(message.opcode, qek::share({message.payload.begin(), message.payload.end()}));
  }

 private:
  Channel& channel_;
};

std::unique_ptr<Receiver> make_echo(Channel& channel) { return std::make_unique<Echo>(channel); }

}  // namespace

int main(int argc, char** argv) {
  const auto port = argc == 2 ? parse_digits(argv[1]) : std::nullopt;
  if (!port) {
    std::fputs("Usage: qek-ws-echo PORT\nEchoes WebSocket messages of up to 16 MiB, on loopback.\n",
               stderr);
    return 2;
  }
  Loop loop;
  auto listener = Listener::open(loop, "localhost", *port);
  if (!listener) {
    std::fprintf(stderr, "qek-ws-echo: %s\n", listener.error().c_str());
    return 2;
  }
  const int bound_port = listener->port();
  ChannelSet channels(loop, kMaxEchoBytes);
  const auto echo_on_any_path = [&](const Request& /*request*/, const Visitor& /*visitor*/) {
    return Upgrade{[&](const SharedHandover& socket) {
      std::ignore = channels.adopt(std::move(*socket), make_echo);
    }};
  };
  Server server(loop, std::move(*listener), {}, echo_on_any_path,
                reserve_descriptors(0).connections);
  loop.on_stop_signal([&] {
    server.shut_down();
    channels.close_all({close_code::kGoingAway, ""}, [&] { loop.stop(); });
  });
  std::printf("Echoing at ws://localhost:%d/\n", bound_port);
  std::fflush(stdout);
  loop.run();
}
