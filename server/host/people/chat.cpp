#include "server/host/people/chat.hpp"

#include "schemas/speech.hpp"

namespace qek::host {

Result<std::string> say(Match& match, Session& speaker, std::string_view words) {
  const std::string text = fitted(words, kMaxChatCharacters);
  if (text.empty()) return speaker.is_shell() ? "there was nothing to say" : "";
  if (const auto& mute = speaker.rights.mute) {
    return fail(people::describe_sanction(*mute, match.people().now()));
  }
  if (!speaker.speech_limit.allows(match.seconds())) return fail("you are chatting too fast");

  const std::string with_name = concat('<', speaker.author.name, "> ", text);
  wire::Broadcast chat(speaker.is_shell()
                           ? wire::Notice{wire::NoticeKind::news, kNobody, with_name}
                           : wire::Notice{wire::NoticeKind::chat, speaker.player, text});
  for (const Session& listener : match.sessions()) {
    if (listener.is_shell() || listener.ignores(speaker.handle)) continue;
    if (listener.is_extended()) {
      listener.send(chat);
    } else {
      listener.answer(with_name);
    }
  }
  // A password that was mistyped is nearly as secret as the right one.
  const bool is_login =
      to_lower(text).starts_with("login ") || to_lower(text).starts_with("/login ");
  match.people().audit_chatter(match.actor_for(speaker),
                               "said: " + (is_login ? "login [secret]" : text));
  if (!is_too_long(words, kMaxChatCharacters)) return speaker.is_shell() ? "sent" : "";
  return fail("only the first ", kMaxChatCharacters, " characters of that were sent");
}

}  // namespace qek::host
