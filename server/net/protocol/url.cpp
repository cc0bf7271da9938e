#include "server/net/protocol/url.hpp"

#include <algorithm>
#include <cctype>

#include "schemas/text.hpp"
#include "server/net/protocol/scan.hpp"

namespace qek::net {
namespace {

constexpr std::string_view kHostNameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-._";
constexpr std::string_view kIpv6Characters = "0123456789abcdef:.";

}  // namespace

std::optional<Authority> parse_authority(std::string_view text) {
  const bool is_ipv6 = text.starts_with('[');
  const size_t host_end = is_ipv6 ? text.find(']') : std::min(text.find(':'), text.size());
  if (host_end == std::string_view::npos) return std::nullopt;
  Authority authority{to_lower(is_ipv6 ? text.substr(1, host_end - 1) : text.substr(0, host_end))};
  const std::string_view allowed = is_ipv6 ? kIpv6Characters : kHostNameCharacters;
  if (authority.host.empty() || authority.host.find_first_not_of(allowed) != std::string::npos) {
    return std::nullopt;
  }
  const std::string_view rest = text.substr(is_ipv6 ? host_end + 1 : host_end);
  if (rest.empty()) return authority;
  authority.port = parse_digits(rest.substr(1));
  if (!rest.starts_with(':') || !authority.port) return std::nullopt;
  return authority;
}

std::string format_authority(const Authority& authority) {
  const bool is_ipv6 = authority.host.find(':') != std::string::npos;
  const std::string host = is_ipv6 ? concat('[', authority.host, ']') : authority.host;
  return authority.port ? concat(host, ':', *authority.port) : host;
}

std::optional<Url> parse_url(std::string_view text) {
  if (std::any_of(text.begin(), text.end(), [](uint8_t byte) { return byte <= ' '; })) {
    return std::nullopt;
  }
  text = text.substr(0, text.find('#'));
  const std::string scheme = to_lower(take_until(text, ':'));
  const bool is_known = scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss";
  if (!is_known || !text.starts_with("//")) return std::nullopt;
  text.remove_prefix(2);
  std::string_view location = take_until(text, '?');
  const auto authority = parse_authority(take_until(location, '/'));
  if (!authority) return std::nullopt;
  return Url{scheme, *authority, concat('/', location), std::string(text)};
}

std::optional<std::string> percent_decode(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i];
      continue;
    }
    const auto byte = parse_digits(text.substr(i + 1, 2), 16);
    if (!byte || i + 2 >= text.size()) return std::nullopt;
    decoded += static_cast<char>(*byte);
    i += 2;
  }
  return decoded;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    encoded += std::isalnum(byte) != 0 ? concat(c) : concat('%', format_hex(byte, 2));
  }
  return encoded;
}

}  // namespace qek::net
