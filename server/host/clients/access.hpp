#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/host/match.hpp"
#include "server/limits/address_limit.hpp"

namespace qek::host {

inline constexpr std::string_view kBannedReason = "you are banned from this server";

// Who may come in, and who may do what. It remembers by token, for as long as the host runs.
class Access {
 public:
  explicit Access(Match& match) : match_(match) {}

  bool is_banned_address(const std::string& address) const;
  bool is_banned_token(const std::string& token) const;
  // Gives a session what everyone has, and whatever its token has earned before.
  void recognise(Session& session) const;

  // Each returns its answer for the console.
  Result<std::string> log_in(Session& session, std::string_view password);
  Result<std::string> set_editing(Session& session, bool may_edit);
  std::string ban(Session& session, const Session& admin);
  Result<std::string> unban(std::string_view name);

 private:
  struct Ban {
    std::string name;
    std::string token;
    std::string address;
  };

  bool has_password() const { return static_cast<bool>(match_.options().is_admin_password); }
  void send_privileges(const Session& session) const;

  Match& match_;
  std::set<std::string> admin_tokens_;
  std::set<std::string> editor_tokens_;
  std::vector<Ban> bans_;
  AddressLimit guesses_{kGuessLimit};
};

}  // namespace qek::host
