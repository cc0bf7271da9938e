#include "server/host/people/access.hpp"

#include <utility>

#include "server/host/clients/names.hpp"

namespace qek::host {

void Access::identify(Session& session) {
  people::Registry& registry = match_.people();
  if (!session.is_vouched_for) {
    const auto ban = registry.rights_on_arrival(session.token, session.address, match_.room()).ban;
    if (ban) return match_.expel(session, people::describe_sanction(*ban, registry.now()));
  }
  // It may have been taken for a base client, and have logged in as one.
  const bool has_logged_in = registry.has_password() && session.rights.role == people::Role::owner;
  arrive(session, session.is_vouched_for && session.token.empty() ? "" : session.address);
  if (has_logged_in) registry.set_logged_in(session.person, session.token, true);
  if (session.creates_room) registry.make_room_admin(session.person, match_.room());
  refresh(session);
}

void Access::arrive(Session& session, const std::string& address) {
  if (!session.person.empty()) match_.people().depart(session.person, match_.room());
  const people::Person person = match_.people().arrive(
      {session.token, session.author.identity, session.author.name, address, match_.room()});
  session.person = person.identity;
  session.handle = person.handle;
  session.author.identity = person.author;
}

void Access::refresh(Session& session) {
  if (session.link == nullptr || session.person.empty()) return;
  const people::Rights before = session.rights;
  const int64_t now = match_.people().now();
  match_.people().read([&](const people::Roll& roll) {
    const people::Person* person = roll.find(session.person);
    session.rights = people::rights_of(roll, person, match_.room(), now);
    session.ignored = person->ignored;
  });
  if (session.rights.ban) {
    edits_.cancel(session.id);
    return match_.expel(session, people::describe_sanction(*session.rights.ban, now));
  }
  if (session.is_announced) act_on_change(session, before);
  if (session.is_extended()) send_standing(session);
}

void Access::refresh_all() {
  revision_ = match_.people().revision();
  next_refresh_tick_ = match_.now() + kTicksPerSecond;  // sanctions end by themselves
  const uint64_t staff = match_.people().staff_revision();
  const bool has_staff_changed = std::exchange(staff_revision_, staff) != staff;
  for (Session& session : match_.sessions()) {
    refresh(session);
    if (has_staff_changed && session.link != nullptr) give_up_reserved_name(match_, session);
  }
}

void Access::refresh_if_due() {
  if (revision_ != match_.people().revision() || match_.now() >= next_refresh_tick_) refresh_all();
}

void Access::act_on_change(Session& session, const people::Rights& before) {
  const people::Rights& rights = session.rights;
  const auto tell = [&](std::string news) {
    session.tell(wire::NoticeKind::news, std::move(news));
  };
  const auto describe = [&](const people::Sanction& sanction) {
    return people::describe_sanction(sanction, match_.people().now());
  };
  const bool was_owner = before.role == people::Role::owner;
  const bool is_owner = rights.role == people::Role::owner;
  if (rights.role != before.role && !is_owner && !was_owner) {
    tell(concat("you are a ", people::role_name(rights.role), " now"));
  }
  if (rights.mute != before.mute) tell(rights.mute ? describe(*rights.mute) : "you may chat again");
  if (rights.revoke && rights.revoke != before.revoke) {
    tell(describe(*rights.revoke));
  } else if (rights.may_edit() != before.may_edit() && rights.role == before.role) {
    tell(rights.may_edit() ? "you may edit now" : "you may no longer edit");
  }

  const bool has_lost_admin = before.is_admin() && !rights.is_admin();
  if (has_lost_admin || (before.may_edit() && !rights.may_edit())) edits_.cancel(session.id);
  if (has_lost_admin) session.upload.reset();
  if (has_lost_admin && std::exchange(session.is_god, false)) {
    match_.submit(SetGod{session.player, false});
  }
}

void Access::send_standing(Session& session) {
  const people::Rights& rights = session.rights;
  const std::pair privileges{rights.may_edit(), rights.is_admin()};
  if (std::exchange(session.sent_privileges, privileges) != privileges) {
    session.send(
        wire::Privileges{rights.may_edit(), rights.is_admin(), match_.people().has_password()});
  }
  if (!session.knows_people()) return;

  const auto describe = [&](const std::optional<people::Sanction>& sanction) {
    return sanction ? people::describe_sanction(*sanction, match_.people().now()) : "";
  };
  RoomServices* server = match_.options().room;
  const RoomFacts room = server != nullptr ? server->facts() : RoomFacts();
  const wire::Standing standing{
      .room = room.name,
      .is_listed = room.is_listed,
      .kept_days = static_cast<uint16_t>(room.kept_days),
      .may_create_rooms =
          server != nullptr && (room.may_anyone_create_rooms || rights.is_moderator()),
      .handle = session.handle,
      .role = rights.role,
      .muted = describe(rights.mute),
      .revoked = describe(rights.revoke)};
  if (std::exchange(session.standing, standing) != standing) session.send(standing);
}

Result<std::string> Access::log_in(Session& session, std::string_view password) {
  people::Registry& registry = match_.people();
  if (!registry.has_password())
    return "this server has no password, so everyone has every privilege";
  const Result<> checked = registry.check_password(password, session.address);
  if (!checked && checked.error() != people::kWrongPassword) return fail(checked.error());
  const std::string_view deed = checked ? "logged in" : "gave a wrong password";
  match_.log(concat(in_quotes(session.author.name), ' ', deed));
  if (checked) {
    // Clients with no token share a sanctioned person, and the others must not be logged in too.
    if (session.token.empty()) arrive(session, "");
    registry.set_logged_in(session.person, session.token, true);
    refresh_all();
  }
  registry.audit(match_.actor_for(session), deed);
  return checked.map([] { return std::string("logged in as an admin"); });
}

Result<std::string> Access::log_out(Session& session) {
  if (!match_.people().has_password() || session.rights.role != people::Role::owner) {
    return fail("you are not logged in");
  }
  match_.people().audit(match_.actor_for(session), "logged out");
  match_.people().set_logged_in(session.person, session.token, false);
  refresh_all();
  return "logged out";
}

}  // namespace qek::host
