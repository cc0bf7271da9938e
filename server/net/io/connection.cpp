#include "server/net/io/connection.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "server/net/protocol/handshake.hpp"
#include "sim/fields.hpp"

namespace qek::net {
namespace {

constexpr auto kRequestHeadTime = std::chrono::seconds(10);
constexpr auto kLaterResponseTime = std::chrono::seconds(120);
constexpr auto kStalledDownloadTime = std::chrono::seconds(30);

std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &parts));
  return text.data();
}

}  // namespace

Connection::Connection(Loop& loop, Socket socket, Owner& owner)
    : loop_(loop),
      owner_(owner),
      stream_(loop, std::move(socket),
              [this] {
                if (!is_handed_over_) owner_.ended(*this);
              }),
      deadline_(loop) {}

void Connection::await_request() {
  is_awaiting_ = true;
  deadline_.after(kRequestHeadTime, [this] {
    if (!head_reader_.has_begun()) return stream_.abort();
    refuse(text_response(Status::request_timeout, concat("The request took more than ",
                                                         kRequestHeadTime.count(), " seconds.")));
  });
  read_request();
}

void Connection::refuse(Response response) {
  wants_body_ = true;
  keeps_alive_ = false;
  respond(std::move(response));
}

void Connection::abort() { stream_.abort(); }

void Connection::read_request() {
  auto head = head_reader_.read(unread_);
  if (!head) {
    return stream_.read([this](ByteView bytes) {
      unread_ = bytes;
      read_request();
    });
  }
  is_awaiting_ = false;
  auto request = std::move(*head).and_then(parse_request);
  if (!request) return refuse(std::move(request.error()));
  answer(*request);
}

void Connection::answer(const Request& request) {
  wants_body_ = !request.is_head;
  keeps_alive_ = request.keeps_alive();
  carry_out(request, owner_.answer(*this, request));
}

void Connection::carry_out(const Request& request, Answer how) {
  deadline_.cancel();
  std::visit(Overloaded{[&](Response response) { respond(std::move(response)); },
                        [&](SlowResponse make) { respond_slowly(std::move(make)); },
                        [&](const LaterResponse& later) { respond_later(request, later); },
                        [&](const Upgrade& taker) { upgrade(request, taker); }},
             std::move(how));
}

void Connection::respond(Response response) {
  ++owner_.counters.requests;
  if (response.status >= Status::bad_request) ++owner_.counters.refused_requests;
  if (response.status == Status::too_many_requests) keeps_alive_ = false;
  response.headers.add("Connection", keeps_alive_ ? "keep-alive" : "close");
  response.headers.add("Date", http_date());
  stream_.outbox().append(bytes_of(format_head(response)));
  watch_download();
  if (wants_body_ && response.long_body) {
    return send_long_body(std::make_shared<LongBody>(std::move(*response.long_body)));
  }
  if (wants_body_ && response.body) stream_.outbox().append(response.body);
  end_response();
}

void Connection::respond_slowly(SlowResponse make_response) {
  const auto response = std::make_shared<Response>();
  loop_.in_background([response, make = std::move(make_response)] { *response = make(); },
                      [this, response, alive = weak_from_this()] {
                        if (!alive.expired()) respond(std::move(*response));
                      });
}

void Connection::respond_later(const Request& request, const LaterResponse& later) {
  deadline_.after(kLaterResponseTime, [this] { stream_.abort(); });
  later.begin([this, request, alive = weak_from_this()](Answer how) {
    if (!alive.expired() && stream_.is_open()) carry_out(request, std::move(how));
  });
}

void Connection::send_long_body(const std::shared_ptr<LongBody>& unsent) {
  if (unsent->size == 0) return end_response();
  const auto piece = std::make_shared<Bytes>();
  loop_.in_background([piece, unsent] { *piece = unsent->next_piece(); },
                      [this, piece, unsent, alive = weak_from_this()] {
                        if (alive.expired()) return;
                        if (piece->empty()) return stream_.abort();
                        piece->resize(std::min<uint64_t>(piece->size(), unsent->size));
                        unsent->size -= piece->size();
                        stream_.outbox().append(SharedBytes(piece));
                        stream_.drain([this, unsent] { send_long_body(unsent); });
                      });
}

// The next request waits until this response has left, so pipelining cannot fill memory.
void Connection::end_response() {
  stream_.drain([this] { keeps_alive_ ? await_request() : stream_.finish(); });
  if (!keeps_alive_ && stream_.outbox().empty()) stream_.finish();
}

void Connection::upgrade(const Request& request, const Upgrade& how) {
  Response response = answer_handshake(request);
  if (response.status != Status::switching_protocols) {
    keeps_alive_ = false;  // frames may already be on their way
    return respond(std::move(response));
  }
  ++owner_.counters.requests;
  stream_.outbox().append(bytes_of(format_head(response)));
  is_handed_over_ = true;
  how.take(stream_.hand_over({unread_.begin(), unread_.end()}, keep_place()));
}

// Whichever thread lets go of the result, the connection ends on its own loop.
std::shared_ptr<void> Connection::keep_place() {
  return {nullptr, [&loop = loop_, alive = weak_from_this()](void* /*nothing*/) {
            if (alive.expired()) return;
            loop.post([alive] {
              if (const auto self = alive.lock()) self->owner_.ended(*self);
            });
          }};
}

void Connection::watch_download() {
  deadline_.after(kStalledDownloadTime, [this, resumed_writes = stream_.resumed_writes()] {
    if (stream_.resumed_writes() == resumed_writes) return stream_.abort();
    watch_download();
  });
}

}  // namespace qek::net
