#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace qek::net {

// The `host:port` of a URL or of a Host header.
struct Authority {
  std::string host;  // in lower case; an IPv6 address has no brackets
  std::optional<uint16_t> port;

  bool operator==(const Authority&) const = default;
};

struct Url {
  std::string scheme;  // http, https, ws or wss
  Authority authority;
  std::string path;  // starts with a slash
  std::string query;

  bool is_secure() const { return scheme == "https" || scheme == "wss"; }
  uint16_t port() const { return authority.port.value_or(is_secure() ? 443 : 80); }
};

std::optional<Authority> parse_authority(std::string_view text);
std::string format_authority(const Authority& authority);

std::optional<Url> parse_url(std::string_view text);

// Nothing if a percent sign is not followed by two hexadecimal digits.
std::optional<std::string> percent_decode(std::string_view text);
// Leaves only letters and digits as they are.
std::string percent_encode(std::string_view text);

}  // namespace qek::net
