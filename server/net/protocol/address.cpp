#include "server/net/protocol/address.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "server/net/protocol/scan.hpp"

namespace qek::net {
namespace {

constexpr size_t kIpv4Offset = 12;
constexpr int kIpv4PrefixBits = kIpv4Offset * 8;
constexpr int kHouseholdBytes = 8;

constexpr Address ipv4(uint8_t first, uint8_t second) {
  return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, first, second}};
}

constexpr Network kEveryIpv4{ipv4(0, 0), kIpv4PrefixBits};
constexpr Network kIpv4Loopback{ipv4(127, 0), kIpv4PrefixBits + 8};
constexpr Network kIpv4LinkLocal{ipv4(169, 254), kIpv4PrefixBits + 16};
constexpr Address kIpv6Loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
constexpr Network kIpv6LinkLocal{{{0xfe, 0x80}}, 10};
constexpr Network kPublicIpv6{{{0x20}}, 3};

}  // namespace

bool Network::contains(const Address& address) const {
  for (int bit = 0; bit < prefix_bits; ++bit) {
    const int difference = address.bytes[bit / 8] ^ base.bytes[bit / 8];
    if ((difference & (0x80 >> (bit % 8))) != 0) return false;
  }
  return true;
}

std::optional<Address> parse_address(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  Address address = kEveryIpv4.base;
  if (inet_pton(AF_INET, terminated.c_str(), &address.bytes[kIpv4Offset]) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1) return address;
  return std::nullopt;
}

std::optional<Network> parse_network(std::string_view text) {
  const bool has_prefix = text.find('/') != std::string_view::npos;
  const auto base = parse_address(take_until(text, '/'));
  if (!base) return std::nullopt;
  const Network single{*base};
  if (!has_prefix) return single;
  const auto bits = parse_digits(text);
  if (!bits) return std::nullopt;
  const int prefix_bits = *bits + (is_ipv4(*base) ? kIpv4PrefixBits : 0);
  if (prefix_bits > single.prefix_bits) return std::nullopt;
  return Network{*base, prefix_bits};
}

std::string format_address(const Address& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (is_ipv4(address)) {
    return inet_ntop(AF_INET, &address.bytes[kIpv4Offset], text.data(), text.size());
  }
  return inet_ntop(AF_INET6, address.bytes.data(), text.data(), text.size());
}

bool is_loopback(const Address& address) {
  return kIpv4Loopback.contains(address) || address == kIpv6Loopback;
}

bool is_link_local(const Address& address) {
  return kIpv4LinkLocal.contains(address) || kIpv6LinkLocal.contains(address);
}

bool is_wildcard(const Address& address) {
  return address == Address{} || address == kEveryIpv4.base;
}

bool is_ipv4(const Address& address) { return kEveryIpv4.contains(address); }

std::string household(const Address& address) {
  if (!kPublicIpv6.contains(address)) return format_address(address);
  Address prefix;
  std::copy_n(address.bytes.begin(), kHouseholdBytes, prefix.bytes.begin());
  return format_address(prefix) + "/64";
}

}  // namespace qek::net
