#include "server/net/protocol/handshake.hpp"

#include <array>

#include "server/net/protocol/secrets.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kWebSocketVersion = "13";
constexpr size_t kHandshakeKeyBytes = 16;

std::string accept_value(std::string_view key) {
  return base64(sha1(bytes_of(concat(key, "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))));
}

// Sixteen bytes in base64 are 22 digits and two padding signs.
bool is_handshake_key(std::string_view key) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr size_t kDigitCount = 22;
  return key.find_first_not_of(kDigits) == kDigitCount && key.substr(kDigitCount) == "==";
}

bool names_upgrade(const Headers& headers) {
  return headers.has_token("Upgrade", "websocket") && headers.has_token("Connection", "Upgrade");
}

void add_upgrade(Headers& headers) {
  headers.add("Upgrade", "websocket");
  headers.add("Connection", "Upgrade");
}

}  // namespace

Response answer_handshake(const Request& request) {
  const Headers& headers = request.headers;
  if (!names_upgrade(headers) || headers.value("Sec-WebSocket-Version") != kWebSocketVersion) {
    Response refusal = text_response(Status::upgrade_required,
                                     "This is a WebSocket, version 13. A proxy must pass on the "
                                     "Upgrade and Connection headers.");
    add_upgrade(refusal.headers);
    refusal.headers.add("Sec-WebSocket-Version", kWebSocketVersion);
    return refusal;
  }
  if (request.is_head || request.is_http_1_0) {
    return text_response(Status::bad_request, "A WebSocket opens with GET over HTTP/1.1.");
  }
  const std::string_view key = headers.value("Sec-WebSocket-Key");
  if (!is_handshake_key(key)) {
    return text_response(Status::bad_request, "Sec-WebSocket-Key must be 16 bytes in base64.");
  }
  Response response{.status = Status::switching_protocols};
  add_upgrade(response.headers);
  response.headers.add("Sec-WebSocket-Accept", accept_value(key));
  return response;
}

std::string new_handshake_key() {
  std::array<uint8_t, kHandshakeKeyBytes> key{};
  fill_unpredictably(key);
  return base64(key);
}

std::string format_handshake(const Url& url, std::string_view key) {
  Headers headers;
  headers.add("Host", format_authority(url.authority));
  add_upgrade(headers);
  headers.add("Sec-WebSocket-Key", key);
  headers.add("Sec-WebSocket-Version", kWebSocketVersion);
  return concat("GET ", url.path, url.query.empty() ? "" : "?", url.query, " HTTP/1.1\r\n",
                headers.lines());
}

Result<> check_handshake_answer(const Head& answer, std::string_view key) {
  if (!answer.first_line.starts_with("HTTP/1.1 101")) {
    return fail("the server answered ", in_quotes(answer.first_line));
  }
  const Headers& headers = answer.headers;
  if (!names_upgrade(headers) || headers.value("Sec-WebSocket-Accept") != accept_value(key) ||
      headers.has("Sec-WebSocket-Extensions") || headers.has("Sec-WebSocket-Protocol")) {
    return fail("the server's WebSocket handshake is wrong");
  }
  return {};
}

}  // namespace qek::net
