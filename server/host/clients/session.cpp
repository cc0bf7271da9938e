#include "server/host/clients/session.hpp"

#include "schemas/wire/protocol2.hpp"

namespace qek::host {

void Session::send(const SharedBytes& packet) const {
  if (link != nullptr) link->send(packet);
}

void Session::send(const wire::ToClient& packet) const {
  send(share(wire::encode_for(protocol, packet)));
}

void Session::send(const wire::RacingToClient& packet) const {
  QEK_ASSERT(knows_racing());
  send(share(wire::protocol2::encode(packet)));
}

void Session::send(const wire::PeopleToClient& packet) const {
  QEK_ASSERT(knows_people());
  send(share(wire::protocol2::encode(packet)));
}

void Session::reply(const Result<std::string>& result) const {
  if (!result) return complain(result.error());
  if (!result->empty()) answer(*result);
}

void Session::tell(wire::NoticeKind notice_kind, std::string text) const {
  if (is_extended() || is_shell()) {
    send(wire::Notice{notice_kind, kNobody, std::move(text)});
  } else {
    send(wire::ConsoleMessage{std::move(text)});
  }
}

}  // namespace qek::host
