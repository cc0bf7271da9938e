#pragma once

#include <memory>

#include "server/net/io/channel.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

// The client's end of a WebSocket, from the handshake on. There is no TLS.
class Dialer {
 public:
  struct Handlers {
    Receiver* receiver = nullptr;
    std::function<void(Channel&)> opened;
    // Says why, and may destroy the dialer.
    std::function<void(const Closure&)> ended;
  };

  static Result<std::unique_ptr<Dialer>> dial(Loop& loop, const Url& url, size_t max_message_bytes,
                                              Handlers handlers);

  Dialer(Loop& loop, Socket socket, size_t max_message_bytes, Handlers handlers);

 private:
  void read_answer();
  void give_up(std::string why);
  void end() const;

  Handlers handlers_;
  Stream stream_;
  Channel channel_;
  Timer deadline_;
  std::string key_;
  HeadReader head_reader_;
  std::optional<Closure> failure_;
};

}  // namespace qek::net
