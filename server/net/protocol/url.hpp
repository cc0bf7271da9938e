#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// Removes and returns the text before the first separator, which is dropped; or all of it.
std::string_view take_until(std::string_view& text, char separator);

std::string_view without_blanks(std::string_view text);

// The items of a list, without the blanks around them and without empty ones.
std::vector<std::string_view> list_items(std::string_view list, char separator);

// The values of one name among `name=value` pairs, as in a query or a Cookie header.
std::vector<std::string_view> values_named(std::string_view pairs, char separator,
                                           std::string_view name);

// Digits and nothing else.
std::optional<uint16_t> parse_digits(std::string_view text, int base = 10);

}  // namespace qek::net
