#include "server/net/rooms/shell_link.hpp"

#include "schemas/wire/packets.hpp"

namespace qek::net {

void ShellLink::send(SharedBytes packet) {
  const Result<wire::ToClient> decoded = wire::decode_to_client(*packet);
  const auto* notice = decoded ? std::get_if<wire::Notice>(&*decoded) : nullptr;
  if (notice == nullptr || answer_) return;
  if (notice->kind == wire::NoticeKind::answer) answer_.emplace(notice->text);
  if (notice->kind == wire::NoticeKind::error) answer_.emplace(fail(notice->text));
}

void ShellLink::close(host::CloseCode /*code*/, std::string_view reason) {
  if (!answer_) answer_.emplace(fail(reason));
}

bool ShellLink::deliver() const {
  if (answer_) answered_(*answer_);
  return answer_.has_value();
}

}  // namespace qek::net
