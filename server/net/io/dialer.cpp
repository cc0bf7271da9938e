#include "server/net/io/dialer.hpp"

#include "server/net/protocol/handshake.hpp"

namespace qek::net {
namespace {

constexpr auto kHandshakeTime = std::chrono::seconds(10);
constexpr size_t kMaxRefusalBytes = 200;

}  // namespace

Result<std::unique_ptr<Dialer>> Dialer::dial(Loop& loop, const Url& url, size_t max_message_bytes,
                                             Handlers handlers) {
  if (url.is_secure()) return fail("TLS is not supported: use the server's own http:// address");
  auto socket = Socket::connect(loop, url.authority.host, url.port());
  if (!socket) return fail(socket.error());
  auto dialer =
      std::make_unique<Dialer>(loop, std::move(*socket), max_message_bytes, std::move(handlers));
  dialer->stream_.outbox().append(bytes_of(format_handshake(url, dialer->key_)));
  dialer->stream_.flush();
  dialer->read_answer();
  return dialer;
}

Dialer::Dialer(Loop& loop, Socket socket, size_t max_message_bytes, Handlers handlers)
    : handlers_(std::move(handlers)),
      stream_(loop, std::move(socket), [this] { end(); }),
      channel_(loop, stream_, Role::client, max_message_bytes),
      deadline_(loop),
      key_(new_handshake_key()) {
  deadline_.after(kHandshakeTime, [this] { give_up("the server did not answer"); });
}

void Dialer::read_answer() {
  stream_.read([this](ByteView bytes) {
    const auto head = head_reader_.read(bytes);
    if (!head) return read_answer();
    if (!*head) return give_up("the server does not speak HTTP");
    if (const auto checked = check_handshake_answer(**head, key_); !checked) {
      return give_up(concat(checked.error(), ". ", printable(text_of(bytes), kMaxRefusalBytes)));
    }
    deadline_.cancel();
    handlers_.opened(channel_);
    channel_.start(bytes, *handlers_.receiver, [] {});
  });
}

void Dialer::give_up(std::string why) {
  failure_ = {.reason = std::move(why)};
  stream_.abort();
}

void Dialer::end() const {
  // Copies, since the handler may destroy the originals.
  const auto ended = handlers_.ended;
  ended(failure_.value_or(channel_.socket().closure()));
}

}  // namespace qek::net
