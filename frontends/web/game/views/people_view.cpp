#include "frontends/web/game/views/people_view.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {

Result<> show_people_packet(App& app, ByteView packet) {
  Result<std::optional<wire::PeopleToClient>> decoded =
      wire::protocol2::decode_people_to_client(packet);
  if (!decoded) return fail(decoded.error());
  if (!*decoded) return {};
  PeopleView& view = app.people_view;
  std::visit(
      Overloaded{[&](wire::Standing& standing) {
                   view.revoked = standing.revoked;
                   emit(message::Standing{std::move(standing)});
                 },
                 [](const wire::People& all) {
                   emit(message::People{all.people, all.sanctions, all.may_vote});
                 },
                 [](wire::Audit& audit) { emit(message::Audit{std::move(audit)}); },
                 [](wire::Vote& vote) { emit(message::Vote{std::move(vote)}); },
                 [&](const wire::Blame& blame) {
                   if (const auto side = view.blame.side_of(blame)) {
                     emit(message::Blame{*side, blame.name, blame.handle, blame.seconds_ago});
                   }
                 }},
      **decoded);
  return {};
}

void ask_blame(App& app, float seconds) {
  client::BlameProbe& probe = app.people_view.blame;
  const std::optional<client::Pointer>& pointer = app.editor.pointer();
  const bool may_ask = !app.connection.is_offline && app.client.privileges().is_admin;
  if (!may_ask || !app.editor.is_open() || !pointer) {
    if (probe.forget()) emit(message::Blame{});
    return;
  }
  const Node& world = app.client.replica().confirmed().world;
  const auto question = probe.follow(*pointer, world.hash() ^ world.slope_hash(), seconds);
  if (question) app.client.send(*question);
}

void ask_people(App& app) {
  if (app.client.is_ready()) app.client.send(wire::AskPeople{});
}

void ask_audit(App& app, const std::string& handle) {
  if (app.client.is_ready()) app.client.send(wire::AskAudit{handle});
}

}  // namespace qek::web::game
