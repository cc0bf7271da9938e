#include "server/net/protocol/http.hpp"

#include <gmock/gmock.h>

#include "requests.hpp"
#include "server/net/protocol/handshake.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kUpgradeLines =
    "upgrade: WebSocket\r\nCONNECTION: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n";

int status_of(std::string_view text) {
  const auto request = read_request(text);
  return request ? 200 : static_cast<int>(request.error().status);
}

TEST(Http, AHeadMayBeSplitAnywhereAndLeavesWhatFollows) {
  const std::string text = "\r\nGET /a%20b?x=%1 HTTP/1.1\r\nhOsT: \tExample.org:81 \r\n\r\nnext";
  for (size_t split = 0; split < text.size() - 4; ++split) {
    HeadReader reader;
    ByteView first = bytes_of(text).first(split);
    ByteView second = bytes_of(text).subspan(split);
    ASSERT_FALSE(reader.read(first));
    const Request request = reader.read(second).value().and_then(parse_request).value();
    EXPECT_EQ(request.path, "/a b");
    EXPECT_EQ(request.query, "x=%1");
    EXPECT_EQ(request.host, (Authority{"example.org", 81}));
    EXPECT_EQ(text_of(second), "next");
  }
}

TEST(Http, EachKindOfBadRequestHasItsStatus) {
  const std::pair<std::string_view, int> cases[] = {
      {"GET / HTTP/1.0\n\n", 200},
      {"GET http://a/b HTTP/1.1\r\nHost: c\r\n\r\n", 200},
      {"GET / HTTP/1.1\r\nHost: [::1]:80\r\nContent-Length: 0\r\n\r\n", 200},
      {"\x16\x03\x01", 400},
      {"GET /\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\n\r\n", 400},
      {"GET x HTTP/1.1\r\nHost: a\r\n\r\n", 400},
      {"GET /%2 HTTP/1.1\r\nHost: a\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a:65536\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost : a\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\n folded: b\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nX: b\rY: c\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n", 400},
      {"POST / HTTP/1.1\r\nHost: a\r\n\r\n", 405},
      {"GET / HTTP/2.0\r\nHost: a\r\n\r\n", 505},
  };
  for (const auto& [text, status] : cases) EXPECT_EQ(status_of(text), status) << text;
}

TEST(Http, EachHeadMayHaveAHundredHeaders) {
  std::string lines = "GET / HTTP/1.0\r\n";
  for (int i = 0; i < 100; ++i) lines += "A: b\r\n";
  const std::string text = concat(lines, "\r\n", lines, "\r\n", lines, "A: b\r\n\r\n");
  ByteView input = bytes_of(text);
  HeadReader reader;
  EXPECT_TRUE(reader.read(input).value());
  EXPECT_TRUE(reader.read(input).value());
  EXPECT_EQ(reader.read(input).value().error().status, Status::head_too_large);
}

TEST(Http, KeepAliveFollowsTheVersionAndTheConnectionHeader) {
  EXPECT_TRUE(request_with("").keeps_alive());
  EXPECT_FALSE(request_with("Connection: TE, Close\r\n").keeps_alive());
  EXPECT_FALSE(read_request("GET / HTTP/1.0\r\n\r\n")->keeps_alive());
  EXPECT_TRUE(read_request("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n")->keeps_alive());
}

TEST(Http, GzipIsAcceptedOnlyWithAPositiveWeight) {
  const std::pair<std::string_view, bool> cases[] = {
      {"br, GZIP", true},     {"gzip; q=0.1", true}, {"*", true}, {"gzip;q=0", false},
      {"*, gzip;q=0", false}, {"identity", false},   {"", false}};
  for (const auto& [list, accepted] : cases) {
    EXPECT_EQ(request_with(concat("Accept-Encoding: ", list, "\r\n")).accepts_gzip(), accepted)
        << list;
  }
}

TEST(Http, ACachedTagMatchesInAListAndWhenWeakened) {
  const Request request = request_with("If-None-Match: \"a\", W/\"b\"\r\n");
  EXPECT_TRUE(request.has_cached("\"a\""));
  EXPECT_TRUE(request.has_cached("\"b\""));
  EXPECT_FALSE(request.has_cached("\"c\""));
}

TEST(Handshake, TheKeyOfTheRfcGetsItsAnswerWithFirefoxsHeaders) {
  const Response answer = answer_handshake(
      request_with(concat(kUpgradeLines, "sec-websocket-key: dGhlIHNhbXBsZSBub25jZQ==\r\n")));
  EXPECT_EQ(answer.status, Status::switching_protocols);
  EXPECT_EQ(answer.headers.value("Sec-WebSocket-Accept"), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

TEST(Handshake, AWrongKeyOrVersionIsRefused) {
  for (const char* key : {"", "c2hvcnQ=", "dGhlIHNhbXBsZSBub25jZQ", "dGhlIHNhbXBsZSBub25jZ!=="}) {
    const Request request = request_with(concat(kUpgradeLines, "Sec-WebSocket-Key: ", key, "\r\n"));
    EXPECT_EQ(answer_handshake(request).status, Status::bad_request) << key;
  }
  const Response answer = answer_handshake(
      request_with("Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 8\r\n"));
  EXPECT_EQ(answer.status, Status::upgrade_required);
  EXPECT_EQ(answer.headers.value("Sec-WebSocket-Version"), "13");
}

TEST(Handshake, AClientAcceptsOnlyTheAnswerToItsOwnKey) {
  const std::string key = new_handshake_key();
  const Request request = *read_request(format_handshake(*parse_url("ws://[::1]:9/a/ws?x=1"), key));
  EXPECT_EQ(request.path, "/a/ws");
  EXPECT_EQ(request.query, "x=1");
  const std::string answer = format_head(answer_handshake(request));
  ByteView bytes = bytes_of(answer);
  const Head head = HeadReader().read(bytes).value().value();
  EXPECT_TRUE(check_handshake_answer(head, key));
  EXPECT_FALSE(check_handshake_answer(head, new_handshake_key()));
}

}  // namespace
}  // namespace qek::net
