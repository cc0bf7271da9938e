#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/net/protocol/address.hpp"
#include "server/net/protocol/http.hpp"

// Who may come in. Each check gives the response that refuses the request, or nothing.
namespace qek::net {

// Where a request comes from.
struct Visitor {
  Address address;
  bool is_forwarded = false;  // by a trusted proxy, whose other X-Forwarded headers count too
};

bool is_among(std::span<const Network> networks, const Address& address);

Visitor identify_visitor(const Address& peer, const Headers& headers,
                         std::span<const Network> trusted_proxies);

struct Gate {
  bool is_on_loopback = true;
  std::vector<Network> trusted_proxies;
  std::vector<Url> allowed_origins;
  std::string invite;        // empty unless the server is private
  std::string admin_secret;  // of the admin file

  // A web site can point its own name at 127.0.0.1, and so become the server's origin. Only the
  // Host header gives that away.
  std::optional<Response> check_host(const Request& request, const Visitor& visitor) const;
  // Browsers let any page open any WebSocket, but say truthfully which page it was.
  std::optional<Response> check_origin(const Request& request, const Visitor& visitor) const;
  std::optional<Response> check_invite(const Request& request) const;

  // A Set-Cookie value that lets a guest come back without the link.
  std::string invite_cookie() const;
};

}  // namespace qek::net
