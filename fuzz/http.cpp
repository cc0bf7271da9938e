// A connection's bytes, through everything that looks at a request before it is answered.

#include "fuzz/target.hpp"
#include "server/net/protocol/gate.hpp"
#include "server/net/protocol/handshake.hpp"

namespace qek::fuzz {
namespace {

std::string checked_head(const net::Response& response) {
  std::string head = net::format_head(response);
  for (size_t at = 0; at < head.size(); ++at) {
    require((head[at] == '\r') == (head[at + 1] == '\n'), "a response has no stray CR or LF");
  }
  require(head.find("\r\n\r\n") == head.size() - 4, "a request cannot end a response's head");
  return head;
}

std::string answers_to(const net::Request& request) {
  static const net::Gate gate{.trusted_proxies = {*net::parse_network("10.0.0.0/8")},
                              .allowed_origins = {*net::parse_url("https://friend.example")},
                              .invite = "welcome"};
  const net::Visitor visitor =
      net::identify_visitor(*net::parse_address("10.0.0.1"), request.headers, gate.trusted_proxies);
  require(net::parse_address(net::format_address(visitor.address)) == visitor.address,
          "an address reads back as it was written");

  std::string answers = concat(request.path, net::household(visitor.address), request.keeps_alive(),
                               request.accepts_gzip(), request.has_cached("\"tag\""));
  for (const auto& refusal : {gate.check_host(request, visitor),
                              gate.check_origin(request, visitor), gate.check_invite(request)}) {
    if (refusal) answers += checked_head(*refusal);
  }
  return answers + checked_head(net::answer_handshake(request));
}

std::string converse(ByteView input, size_t piece_bytes) {
  net::HeadReader reader;
  std::string answers;
  for (ByteView piece : pieces_of(input, piece_bytes)) {
    while (auto head = reader.read(piece)) {
      if (*head) answers += concat(net::check_handshake_answer(**head, "key").has_value());
      const auto request = std::move(*head).and_then(net::parse_request);
      if (!request) return answers + checked_head(request.error());
      answers += answers_to(*request);
    }
  }
  return answers;
}

void run_http(ByteView input) {
  require(converse(input, input.size()) == converse(input, 1 + input.size() % 7),
          "the answers are the same however the bytes are split");
}

std::vector<Bytes> http_seeds() {
  const std::string handshake = net::format_handshake(
      *net::parse_url("ws://localhost:8765/ws?invite=welcome"), "AAAAAAAAAAAAAAAAAAAAAA==");
  return {
      copy_of(handshake),
      copy_of(
          "GET /a%20b.js?v=1 HTTP/1.1\r\nHost: [::1]:8765\r\nIf-None-Match: W/\"x\", \"tag\"\r\n"
          "Accept-Encoding: br, gzip;q=0.5\r\nConnection: keep-alive\r\n\r\n"
          "HEAD /healthz HTTP/1.0\r\n\r\n"),
      copy_of("GET http://qek.example/ws HTTP/1.1\r\nHost: qek.example\r\nContent-Length: 0\r\n"
              "Origin: https://friend.example\r\nX-Forwarded-For: 2001:db8::7, 10.1.2.3\r\n"
              "X-Forwarded-Host: qek.example:443\r\nX-Forwarded-Proto: https\r\n"
              "Cookie: a=b; qek_invite=welcome\r\n\r\n"),
      copy_of(net::format_head(net::text_response(net::Status::forbidden, "no"))),
  };
}

}  // namespace

Target http_target() { return {"http", run_http, http_seeds}; }

}  // namespace qek::fuzz
