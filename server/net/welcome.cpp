#include "server/net/welcome.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>

#include <array>

namespace qek::net {
namespace {

std::optional<Address> interface_address(const ifaddrs& entry) {
  if (entry.ifa_addr == nullptr || (entry.ifa_flags & IFF_UP) == 0) return std::nullopt;
  const socklen_t size =
      entry.ifa_addr->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(entry.ifa_addr, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return parse_address(text.data());
}

// The addresses by which another machine can reach a socket bound to `bound`.
std::vector<Address> outside_addresses(const Address& bound) {
  if (is_loopback(bound)) return {};
  if (!is_wildcard(bound)) return {bound};
  std::vector<Address> addresses;
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return {};
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    const auto address = interface_address(*entry);
    if (!address || is_loopback(*address) || is_link_local(*address)) continue;
    if (is_ipv4(*address) || !is_ipv4(bound)) addresses.push_back(*address);
  }
  freeifaddrs(interfaces);
  return addresses;
}

}  // namespace

std::string welcome_text(const ServeOptions& options, const Listener& listener, const Gate& gate) {
  const std::string query = gate.invite.empty() ? "" : "?invite=" + gate.invite;
  const auto link = [&](const std::string& host) {
    return concat("http://", format_authority({host, listener.port()}), '/', query, '\n');
  };
  const Address& first = listener.addresses().front();
  const bool is_localhost = is_wildcard(first) || options.host == "localhost";
  std::string text = "Qek is at " + link(is_localhost ? "localhost" : format_address(first));
  for (const Address& bound : listener.addresses()) {
    for (const Address& address : outside_addresses(bound)) {
      text += "Friends can use " + link(format_address(address));
    }
  }
  if (options.is_private) {
    text += "This server is private: only those who hold an invite link can join.\n";
  }
  const bool is_reachable = !gate.is_on_loopback || !options.trusted_proxies.empty();
  if (is_reachable && !options.is_private && options.admin_password.empty()) {
    text +=
        "Warning: this server is open to all. Anyone who can reach it can edit and replace its "
        "maps.\nSet QEK_ADMIN_PASSWORD, or use --private.\n";
  }
  return text;
}

}  // namespace qek::net
