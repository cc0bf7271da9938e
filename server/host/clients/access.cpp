#include "server/host/clients/access.hpp"

#include <algorithm>

namespace qek::host {

bool Access::is_banned_address(const std::string& address) const {
  return !address.empty() && std::any_of(bans_.begin(), bans_.end(),
                                         [&](const Ban& ban) { return ban.address == address; });
}

bool Access::is_banned_token(const std::string& token) const {
  return !token.empty() && std::any_of(bans_.begin(), bans_.end(),
                                       [&](const Ban& ban) { return ban.token == token; });
}

void Access::recognise(Session& session) const {
  session.is_admin = session.is_admin || !has_password() || admin_tokens_.contains(session.token);
  session.is_granted_editing = session.is_granted_editing || editor_tokens_.contains(session.token);
  send_privileges(session);
}

void Access::send_privileges(const Session& session) const {
  if (session.is_extended()) {
    session.send(wire::Privileges{session.may_edit(), session.is_admin, has_password()});
  }
}

Result<std::string> Access::log_in(Session& session, std::string_view password) {
  if (!has_password()) return "this server has no password, so everyone has every privilege";
  if (!guesses_.allows(session.address, match_.clock())) {
    return fail("too many login attempts; wait ", kSecondsPerGuess, " seconds");
  }
  const bool is_right = match_.options().is_admin_password(password);
  match_.log(
      concat(in_quotes(session.author.name), is_right ? " logged in" : " gave a wrong password"));
  if (!is_right) return fail("wrong password");
  guesses_.refund(session.address);  // many admins may share one address
  session.is_admin = true;
  if (!session.token.empty()) admin_tokens_.insert(session.token);
  send_privileges(session);
  return "logged in as an admin";
}

Result<std::string> Access::set_editing(Session& session, bool may_edit) {
  const std::string name = in_quotes(session.author.name);
  if (!has_password()) return fail("this server has no password, so everyone may edit");
  if (session.is_admin) return fail(name, " is an admin, and may always edit");
  session.is_granted_editing = may_edit;
  if (may_edit && !session.token.empty()) editor_tokens_.insert(session.token);
  if (!may_edit) editor_tokens_.erase(session.token);
  // The same person may be here twice.
  for (Session& twin : match_.sessions()) {
    if (&twin != &session && (twin.token.empty() || twin.token != session.token)) continue;
    twin.is_granted_editing = may_edit;
    send_privileges(twin);
    twin.tell(wire::NoticeKind::news, may_edit ? "you may edit now" : "you may no longer edit");
  }
  return concat(name, may_edit ? " may edit" : " may no longer edit");
}

std::string Access::ban(Session& session, const Session& admin) {
  const bool shares_address = session.address == admin.address;
  const Ban ban{session.author.name, session.token, shares_address ? "" : session.address};
  bans_.push_back(ban);
  admin_tokens_.erase(ban.token);
  editor_tokens_.erase(ban.token);
  for (Session& other : match_.sessions()) {
    const bool is_same = &other == &session || (&other != &admin && is_banned_token(other.token));
    if (is_same) match_.drop(other, kBannedReason);
  }
  return concat("banned ", in_quotes(ban.name), " until the server restarts",
                shares_address ? ", by browser only: they share your address" : "");
}

Result<std::string> Access::unban(std::string_view name) {
  const size_t lifted =
      std::erase_if(bans_, [&](const Ban& ban) { return to_lower(ban.name) == to_lower(name); });
  if (lifted > 0) return concat("unbanned ", in_quotes(name));
  std::string names;
  for (const Ban& ban : bans_) names += concat(names.empty() ? "; banned: " : ", ", ban.name);
  return fail(in_quotes(name), " is not banned", names);
}

}  // namespace qek::host
