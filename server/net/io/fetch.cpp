#include "server/net/io/fetch.hpp"

#include "server/net/io/stream.hpp"
#include "server/net/protocol/scan.hpp"

namespace qek::net {
namespace {

constexpr size_t kMaxFetchedBytes = 1 << 20;

// All that the peer sends until it hangs up.
Bytes exchange(Loop& loop, Socket socket, std::string_view request, Clock::duration patience) {
  Bytes received;
  Stream stream(loop, std::move(socket), [&] { loop.stop(); });
  Timer deadline(loop);
  deadline.after(patience, [&] { stream.abort(); });
  const std::function<void(ByteView)> read_on = [&](ByteView bytes) {
    append_bytes(received, bytes);
    received.size() > kMaxFetchedBytes ? stream.abort() : stream.read(read_on);
  };
  stream.outbox().append(bytes_of(request));
  stream.flush();
  stream.read(read_on);
  loop.run();
  return received;
}

}  // namespace

Result<std::optional<Fetched>> fetch(const std::string& host, uint16_t port,
                                     std::string_view request, Clock::duration patience) {
  Loop loop;
  Result<Socket> socket = Socket::connect(loop, host, port);
  if (!socket) return fail(socket.error());
  const Bytes response = exchange(loop, std::move(*socket), request, patience);
  ByteView body = response;
  const std::optional<OrRefusal<Head>> head = HeadReader().read(body);
  if (!head || !*head) return std::nullopt;
  std::string_view status_line = (*head)->first_line;
  take_until(status_line, ' ');
  const auto status = static_cast<Status>(parse_digits(take_until(status_line, ' ')).value_or(0));
  return Fetched{status, (*head)->headers, std::string(text_of(body))};
}

}  // namespace qek::net
