#include "server/net/routes/bearer_check.hpp"

#include "server/net/io/loop.hpp"
#include "server/net/protocol/scan.hpp"
#include "server/net/protocol/secrets.hpp"

namespace qek::net {

std::optional<std::string> bearer_of(const Request& request) {
  std::string_view value = request.headers.value("Authorization");
  if (to_lower(take_until(value, ' ')) != "bearer") return std::nullopt;
  return percent_decode(without_blanks(value));
}

BearerCheck::Verdict BearerCheck::check(const Request& request, const Address& address,
                                        const std::string& room) {
  const std::optional<std::string> offered = bearer_of(request);
  if (!offered || !has_password()) return Verdict::stranger;
  if (people_.is_admin_token(*offered, room)) return Verdict::admin;
  const std::string guesser = household(address);
  if (!guesses_.allows(guesser, clock_seconds())) return Verdict::too_many_guesses;
  if (!is_same_secret(*offered, password_)) return Verdict::stranger;
  guesses_.refund(guesser);
  return Verdict::admin;
}

}  // namespace qek::net
