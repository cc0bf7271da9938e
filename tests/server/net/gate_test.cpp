#include "server/net/protocol/gate.hpp"

#include <gmock/gmock.h>

#include "requests.hpp"
#include "server/net/protocol/census.hpp"

namespace qek::net {
namespace {

Address ip(std::string_view text) { return parse_address(text).value(); }

std::string visitor_behind(std::string_view peer, std::string_view forwarded_for) {
  const std::vector proxies{*parse_network("127.0.0.1"), *parse_network("10.0.0.0/9")};
  Headers headers;
  headers.add("X-Forwarded-For", forwarded_for);
  return format_address(identify_visitor(ip(peer), headers, proxies).address);
}

TEST(Visitor, ForwardedAddressesCountOnlyFromTrustedProxies) {
  EXPECT_EQ(visitor_behind("192.0.2.1", "198.51.100.1"), "192.0.2.1");
  EXPECT_EQ(visitor_behind("10.128.0.1", "198.51.100.1"), "10.128.0.1");
  EXPECT_EQ(visitor_behind("::ffff:127.0.0.1", "198.51.100.1"), "198.51.100.1");
  EXPECT_EQ(visitor_behind("127.0.0.1", "192.0.2.9, 198.51.100.1:4000, 10.127.0.1"),
            "198.51.100.1");
  EXPECT_EQ(visitor_behind("127.0.0.1", "[2001:db8::1]:4000"), "2001:db8::1");
  EXPECT_EQ(visitor_behind("127.0.0.1", "192.0.2.9, unknown"), "127.0.0.1");
}

TEST(Visitor, AMalformedRangeIsRefused) {
  for (const char* text : {"", "proxy", "10.0.0.0/", "10.0.0.0/33", "::/129", "10.0.0.0/-1"}) {
    EXPECT_FALSE(parse_network(text)) << text;
  }
}

TEST(Gate, OnLoopbackOnlyLocalAndAllowedNamesAreAnswered) {
  Gate gate{.allowed_origins = {*parse_url("https://play.example")}};
  for (const char* host :
       {"LOCALHOST", "a.localhost:1", "127.0.0.2:8765", "[::1]", "play.example"}) {
    EXPECT_FALSE(gate.check_host(request_with("", host), {})) << host;
  }
  for (const char* host : {"evil.example", "localhost.evil.example", "127.0.0.1.evil.example"}) {
    EXPECT_TRUE(gate.check_host(request_with("", host), {})) << host;
  }
  EXPECT_FALSE(gate.check_host(request_with("", "other.example"), {.is_forwarded = true}));
  gate.is_on_loopback = false;
  EXPECT_FALSE(gate.check_host(request_with("", "other.example"), {}));
}

TEST(Gate, AnOriginMustBeTheServersOwnOrAllowed) {
  const Gate gate{.allowed_origins = {*parse_url("https://play.example/qek/")}};
  const auto admits = [&](std::string_view origin) {
    return !gate.check_origin(request_with(concat("Origin: ", origin, "\r\n")), {});
  };
  EXPECT_FALSE(gate.check_origin(request_with(""), {}));
  EXPECT_TRUE(admits("http://localhost:8765"));
  EXPECT_TRUE(admits("https://PLAY.example:443"));
  for (const char* origin :
       {"null", "", "http://localhost", "http://localhost:8766", "http://play.example",
        "https://play.example.evil.example", "http://localhost:8765@evil.example"}) {
    EXPECT_FALSE(admits(origin)) << origin;
  }
}

TEST(Gate, AProxyMayNameTheSchemeOfTheSocket) {
  const auto admits = [](std::string_view scheme, std::string_view origin) {
    const Request request =
        request_with(concat("X-Forwarded-Host: play.example\r\nX-Forwarded-Proto: ", scheme,
                            "\r\nOrigin: ", origin, "\r\n"));
    return !Gate().check_origin(request, {.is_forwarded = true});
  };
  EXPECT_TRUE(admits("ws", "http://play.example"));
  EXPECT_TRUE(admits("wss", "https://play.example"));
  EXPECT_FALSE(admits("ws", "https://play.example"));
  EXPECT_FALSE(admits("wss", "http://play.example"));
}

TEST(Gate, OnlyATrustedProxyNamesThePublicOrigin) {
  const auto from = [](std::string_view origin) {
    return request_with(concat("X-Forwarded-Host: play.example\r\nX-Forwarded-Proto: https\r\n",
                               "Origin: ", origin, "\r\n"));
  };
  EXPECT_FALSE(Gate().check_origin(from("https://play.example"), {.is_forwarded = true}));
  EXPECT_TRUE(Gate().check_origin(from("http://play.example"), {.is_forwarded = true}));
  EXPECT_TRUE(Gate().check_origin(from("https://play.example"), {}));
}

TEST(Census, AHouseholdHasSoManyConnectionsAndLoopbackAnyNumber) {
  Census census(32);
  std::array<char, 100> connections{};
  for (int i = 0; i < 32; ++i) {
    EXPECT_FALSE(census.enter(&connections[i], ip(concat("2001:db8::", i)), 0));
  }
  EXPECT_FALSE(census.enter(&connections[0], ip("2001:db8::1"), 0)) << "its next request";
  EXPECT_TRUE(census.enter(&connections[32], ip("2001:db8::abc"), 0));
  EXPECT_FALSE(census.enter(&connections[33], ip("2001:db8:0:1::1"), 0));
  census.leave(&connections[5]);
  EXPECT_FALSE(census.enter(&connections[32], ip("2001:db8::abc"), 0));
  for (const char& connection : connections) EXPECT_FALSE(census.enter(&connection, ip("::1"), 0));
}

TEST(Census, AHouseholdHasAHundredRequestsASecondAfterItsBurst) {
  Census census;
  const auto admitted = [&](std::string_view address, double now) {
    int count = 0;
    while (count < 5000 && !census.enter(&census, ip(address), now)) ++count;
    return count;
  };
  EXPECT_EQ(admitted("192.0.2.1", 0), 2000);
  EXPECT_EQ(admitted("192.0.2.2", 0), 2000);
  EXPECT_EQ(admitted("192.0.2.1", 1), 100);
  EXPECT_EQ(admitted("127.0.0.1", 1), 5000);
}

TEST(AddressLimit, AFullTableTurnsAwayOnlyNewcomersAndOnlyUntilItDrains) {
  AddressLimit limit({1, 2});
  for (size_t i = 0; i < AddressLimit::kMaxAddresses; ++i) ASSERT_TRUE(limit.allows(concat(i), 0));
  EXPECT_FALSE(limit.allows("new", 0));
  EXPECT_TRUE(limit.allows("0", 0));
  EXPECT_TRUE(limit.allows("new", 1));
}

}  // namespace
}  // namespace qek::net
