#include "server/net/protocol/gate.hpp"

#include <algorithm>

#include "server/net/protocol/scan.hpp"
#include "server/net/protocol/secrets.hpp"

namespace qek::net {
namespace {

// Some proxies add the port.
std::optional<Address> parse_forwarded(std::string_view text) {
  if (const auto address = parse_address(text)) return address;
  const auto authority = parse_authority(text);
  return authority ? parse_address(authority->host) : std::nullopt;
}

// What the first proxy on the way put in a header, if the proxies are trusted.
std::string_view forwarded_value(const Request& request, const Visitor& visitor,
                                 std::string_view name) {
  std::string_view list = visitor.is_forwarded ? request.headers.value(name) : "";
  return without_blanks(take_until(list, ','));
}

bool names_loopback(const std::string& host) {
  if (host == "localhost" || host.ends_with(".localhost")) return true;
  const auto address = parse_address(host);
  return address && is_loopback(*address);
}

bool is_own_origin(const Url& origin, const Request& request, const Visitor& visitor) {
  const std::string scheme = to_lower(forwarded_value(request, visitor, "X-Forwarded-Proto"));
  const bool is_secure = scheme == "https" || scheme == "wss";
  if (!scheme.empty() && is_secure != origin.is_secure()) return false;
  auto host = parse_authority(forwarded_value(request, visitor, "X-Forwarded-Host"));
  if (!host) host = request.host;
  return host && host->host == origin.authority.host &&
         Url{origin.scheme, *host}.port() == origin.port();
}

// Cookies ignore ports, so each server on a machine needs a name of its own.
std::string invite_cookie_name(std::string_view invite) {
  const Bytes digest = sha1(bytes_of(invite));
  return concat("qek_invite_", ByteReader(digest).read<uint32_t>());
}

}  // namespace

bool is_among(std::span<const Network> networks, const Address& address) {
  return std::any_of(networks.begin(), networks.end(),
                     [&](const Network& network) { return network.contains(address); });
}

// Each proxy appends the address that it saw, and anything before that is the visitor's own word.
Visitor identify_visitor(const Address& peer, const Headers& headers,
                         std::span<const Network> trusted_proxies) {
  Visitor visitor{peer};
  auto hops = list_items(headers.value("X-Forwarded-For"), ',');
  for (; !hops.empty() && is_among(trusted_proxies, visitor.address); hops.pop_back()) {
    const auto address = parse_forwarded(hops.back());
    if (!address) break;
    visitor = {*address, true};
  }
  return visitor;
}

std::optional<Response> Gate::check_host(const Request& request, const Visitor& visitor) const {
  if (!is_on_loopback || visitor.is_forwarded || !request.host) return std::nullopt;
  const std::string& host = request.host->host;
  const auto has_host = [&](const Url& origin) { return origin.authority.host == host; };
  if (names_loopback(host) ||
      std::any_of(allowed_origins.begin(), allowed_origins.end(), has_host)) {
    return std::nullopt;
  }
  return text_response(Status::forbidden,
                       concat("This server answers to localhost, not to ", in_quotes(host),
                              ". Behind a proxy, give it --trusted-proxy or --allow-origin."));
}

std::optional<Response> Gate::check_origin(const Request& request, const Visitor& visitor) const {
  if (!request.headers.has("Origin")) return std::nullopt;
  const std::string_view text = request.headers.value("Origin");
  if (const auto origin = parse_url(text)) {
    const auto is_same = [&](const Url& allowed) {
      return allowed.scheme == origin->scheme && allowed.authority.host == origin->authority.host &&
             allowed.port() == origin->port();
    };
    if (is_own_origin(*origin, request, visitor) ||
        std::any_of(allowed_origins.begin(), allowed_origins.end(), is_same)) {
      return std::nullopt;
    }
  }
  return text_response(Status::forbidden, concat("A page from ", in_quotes(text),
                                                 " may not connect without --allow-origin."));
}

std::optional<Response> Gate::check_invite(const Request& request) const {
  if (invite.empty()) return std::nullopt;
  const auto holds_invite = [&](const std::vector<std::string_view>& offers) {
    return !offers.empty() && is_same_secret(offers.front(), invite);
  };
  if (holds_invite(values_named(request.query, '&', "invite")) ||
      holds_invite(
          values_named(request.headers.value("Cookie"), ';', invite_cookie_name(invite)))) {
    return std::nullopt;
  }
  return text_response(Status::forbidden,
                       "This game is private. Ask its host for the invite link.");
}

// With no Path, the cookie covers the page's own folder, whatever prefix a proxy gave it.
std::string Gate::invite_cookie() const {
  constexpr int kThirtyDays = 30 * 24 * 60 * 60;
  return concat(invite_cookie_name(invite), '=', invite, "; Max-Age=", kThirtyDays,
                "; HttpOnly; SameSite=Lax");
}

}  // namespace qek::net
