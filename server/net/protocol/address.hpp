#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace qek::net {

// An IP address. IPv4 is held in its IPv6-mapped form, so each address has one value.
struct Address {
  std::array<uint8_t, 16> bytes{};

  bool operator==(const Address&) const = default;
};

// One address, or a range such as 10.0.0.0/8.
struct Network {
  Address base;
  int prefix_bits = 128;

  bool contains(const Address& address) const;
};

std::optional<Address> parse_address(std::string_view text);
std::optional<Network> parse_network(std::string_view text);
std::string format_address(const Address& address);

bool is_loopback(const Address& address);
bool is_link_local(const Address& address);
// 0.0.0.0 or ::, which stand for every address of the machine.
bool is_wildcard(const Address& address);
bool is_ipv4(const Address& address);

// What limits and bans apply to. For public IPv6 that is the /64, all of which one household holds.
std::string household(const Address& address);

}  // namespace qek::net
