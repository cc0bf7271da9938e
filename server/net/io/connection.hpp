#pragma once

#include <memory>
#include <variant>

#include "server/net/io/stream.hpp"
#include "server/net/protocol/http.hpp"

namespace qek::net {

// A response that waits for a disk, and so is made on the background thread.
using SlowResponse = std::function<Response()>;

// Turns the connection into a WebSocket, if the request is a proper handshake.
struct Upgrade {
  std::function<void(SharedHandover)> take;
};

struct LaterResponse;
using Answer = std::variant<Response, SlowResponse, LaterResponse, Upgrade>;

// A response that waits for another thread. `begin` is given the function to call, on the
// connection's loop, when it is known how to respond.
struct LaterResponse {
  using Respond = std::function<void(Answer)>;
  std::function<void(Respond)> begin;
};

// Totals since the start.
struct ConnectionCounters {
  uint64_t requests = 0;
  uint64_t refused_requests = 0;
};

// A visitor's connection to the server: HTTP requests, one at a time. Once it has been handed over
// as a WebSocket, this only keeps its place in the server's counts until that ends.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  struct Owner {
    std::function<Answer(Connection&, const Request&)> answer;
    std::function<void(Connection&)> ended;  // destroys the connection
    ConnectionCounters counters;
  };

  Connection(Loop& loop, Socket socket, Owner& owner);

  const Address& peer() const { return stream_.peer(); }

  // Whether it has been answered, and nothing more has been asked. A browser that finds such a
  // connection closed asks again on a new one.
  bool is_idle() const { return is_awaiting_ && keeps_alive_ && !head_reader_.has_begun(); }

  void await_request();
  // Sends the response as the connection's last.
  void refuse(Response response);
  // Does nothing once it has been handed over.
  void abort();

 private:
  void read_request();
  void answer(const Request& request);
  void carry_out(const Request& request, Answer how);
  void respond(Response response);
  void respond_slowly(SlowResponse make_response);
  void respond_later(const Request& request, const LaterResponse& later);
  void send_long_body(const std::shared_ptr<LongBody>& unsent);
  void end_response();
  void upgrade(const Request& request, const Upgrade& how);
  std::shared_ptr<void> keep_place();
  void watch_download();

  Loop& loop_;
  Owner& owner_;
  Stream stream_;
  Timer deadline_;
  HeadReader head_reader_;
  ByteView unread_;
  bool is_awaiting_ = false;
  bool wants_body_ = true;
  bool keeps_alive_ = false;
  bool is_handed_over_ = false;
};

}  // namespace qek::net
