#include "server/host/console/people_commands.hpp"

#include <algorithm>

#include "schemas/speech.hpp"
#include "server/host/people/listing.hpp"
#include "server/host/people/lookup.hpp"
#include "server/people/duration.hpp"

namespace qek::host {
namespace {

using people::Deed;
using people::Person;
using people::Roll;
using people::SanctionKind;

constexpr size_t kAuditLinesInConsole = 40;
constexpr size_t kAuditLinesInPacket = 200;

Result<std::string> read_reason(std::string_view text) {
  if (is_too_long(text, people::kMaxReasonCharacters)) {
    return fail("a reason has at most ", people::kMaxReasonCharacters, " characters");
  }
  return fitted(without_quotes(text), people::kMaxReasonCharacters);
}

struct PeopleCommand {
  using Answer = Result<std::string>;

  Subsystems& host;
  Session& session;
  const console::Invocation& call;
  people::Actor actor;

  Answer run() const {
    using console::Verb;
    switch (call.command->verb) {
      case Verb::people: return describe_people(list_people(host.match, session));
      case Verb::bans: return describe_sanctions(list_people(host.match, session));
      case Verb::audit: return audit();
      case Verb::kick: return kick();
      case Verb::ban: return impose({SanctionKind::ban, true});
      case Verb::banid: return impose({SanctionKind::ban});
      case Verb::mute: return impose({SanctionKind::mute});
      case Verb::revoke: return impose({SanctionKind::revoke});
      case Verb::unban: return lift(SanctionKind::ban);
      case Verb::unmute: return lift(SanctionKind::mute);
      case Verb::unrevoke: return lift(SanctionKind::revoke);
      case Verb::grant: return act_on_named(Reach::known, people::grant_editing);
      case Verb::builder: return appoint(people::Role::builder);
      case Verb::moderator: return appoint(people::Role::moderator);
      case Verb::demote: return appoint(people::Role::player);
      case Verb::ignore: return act_on_named(Reach::present, people::ignore);
      case Verb::unignore: return unignore();
      case Verb::vote: return vote();
      default: return fail(call.command->name, " is not about people");
    }
  }

  Answer act(const std::function<Result<Deed>(Roll&)>& action) const {
    library::Reply<std::string> reply = host.match.people().act(actor, action);
    host.access.refresh_all();
    if (library::is_ready(reply)) return reply.get();
    host.replies.await_answer(session, std::move(reply));
    return "";
  }

  Answer act_on(const Named& named, const auto& action) const {
    return act([&](Roll& roll) -> Result<Deed> {
      const Person* target = roll.find(named.identity);
      if (target == nullptr) return fail(in_quotes(named.name), " has just been forgotten");
      return action(roll, actor, *target);
    });
  }

  Answer act_on_named(Reach reach, const auto& action) const {
    const Result<Named> named = find_only_person(host.match, actor, call.words[0], reach);
    if (!named) return fail(named.error());
    return act_on(*named, action);
  }

  Answer appoint(people::Role role) const {
    return act_on_named(Reach::known,
                        [&](Roll& roll, const people::Actor& by, const Person& target) {
                          return people::appoint(roll, by, target, role);
                        });
  }

  Answer impose(people::SanctionRequest request) const {
    Result<Named> named = find_person(host.match, actor, call.words[0], Reach::known);
    if (!named) return fail(named.error());
    const auto seconds = people::take_duration(named->rest);
    if (!seconds) return fail(seconds.error());
    const Result<std::string> reason = read_reason(named->rest);
    if (!reason) return fail(reason.error());
    request.seconds = *seconds;
    request.reason = *reason;
    return act_on(*named, [&](Roll& roll, const people::Actor& by, const Person& target) {
      return people::impose(roll, by, target, request);
    });
  }

  // Someone in the room may be meant by their id, or by a name that they have not made their own.
  std::string whom() const {
    const Result<Named> here = find_only_person(host.match, actor, call.words[0], Reach::present);
    return here ? here->handle : std::string(without_quotes(call.words[0]));
  }

  Answer lift(SanctionKind kind) const {
    // Whoever is banned is not here, so a player of that name is another.
    const std::string name =
        kind == SanctionKind::ban ? std::string(without_quotes(call.words[0])) : whom();
    return act([&](Roll& roll) { return people::lift(roll, actor, kind, name); });
  }

  Answer unignore() const {
    const std::string name = whom();
    return act([&](Roll& roll) { return people::unignore(roll, actor, name); });
  }

  Answer kick() const {
    const Result<Named> named = find_person(host.match, actor, call.words[0], Reach::known);
    if (!named) return fail(named.error());
    const Result<std::string> reason = read_reason(named->rest);
    if (!reason) return fail(reason.error());
    if (named->session == &session) return fail("you cannot kick yourself");
    const Result<> allowed = host.match.people().read([&](const Roll& roll) -> Result<> {
      if (named->session == nullptr) {
        const std::string room = actor.rights.is_moderator() ? roll.room_of(named->identity) : "";
        return fail(in_quotes(named->name),
                    room.empty() ? " is not here" : " is in the room " + room);
      }
      // One's own other tab may be sent away.
      if (named->identity == actor.identity) return {};
      return check_outranks(roll, actor, *roll.find(named->identity), "kick");
    });
    if (!allowed) return fail(allowed.error());

    const std::string why = reason->empty() ? "" : ": " + *reason;
    host.edits.cancel(named->session->id);
    host.match.expel(*named->session, "you were kicked by an admin" + why);
    host.match.people().audit(
        actor, concat("kicked ", in_quotes(named->name), ' ', named->handle, why), named->handle);
    return concat("kicked ", in_quotes(named->name), why);
  }

  Answer audit() const {
    std::string handle;
    if (!call.words.empty()) {
      const Result<Named> named = find_only_person(host.match, actor, call.words[0], Reach::known);
      if (!named) return fail(named.error());
      handle = named->handle;
    }
    people::Registry& registry = host.match.people();
    host.replies.await(session, registry.read_audit(handle, kAuditLinesInConsole),
                       [&registry](Session& asker, const auto& entries) {
                         if (!entries) return asker.complain(entries.error());
                         asker.answer(describe_audit(audit_lines(*entries, registry.now()),
                                                     registry.audit_days()));
                       });
    return "";
  }

  Answer vote() const {
    const std::string word = to_lower(call.words[0]);
    const bool has_subject = call.words.size() > 1;
    if (!has_subject && (word == "yes" || word == "no"))
      return host.votes.cast(session, word == "yes");
    if (!has_subject || (word != "map" && word != "kick")) {
      return fail("usage: vote map <name>, vote kick <player>, vote yes or vote no");
    }
    if (const Result<> allowed = host.votes.check_may_call(session); !allowed) {
      return fail(allowed.error());
    }
    if (word == "map") return vote_for_map(call.words[1]);
    return find_only_person(host.match, actor, call.words[1], Reach::present)
        .and_then([&](const Named& target) { return host.votes.call_for_kick(session, target); });
  }

  Answer vote_for_map(const std::string& name) const {
    const auto call_if_known = [&votes = host.votes, name](Session& caller, const auto& names) {
      const Answer answer = names.and_then([&](const library::MapNames& maps) -> Answer {
        const auto found = std::find_if(maps.begin(), maps.end(), [&](const std::string& map) {
          return to_lower(map) == to_lower(name);
        });
        if (found == maps.end()) return fail("no such map: ", in_quotes(name));
        return votes.call_for_map(caller, *found);
      });
      caller.reply(answer);
    };
    host.replies.await(session, host.maps.list(), call_if_known);
    return "";
  }
};

}  // namespace

Result<std::string> run_people_command(Subsystems& host, Session& session,
                                       const console::Invocation& call) {
  return charge_for_shared_request(host, session).and_then([&] {
    return PeopleCommand{host, session, call, host.match.actor_for(session)}.run();
  });
}

void answer_request(Subsystems& host, Session& session, const wire::AskPeople& /*request*/) {
  const Result<> allowed = charge_for_shared_request(host, session);
  allowed ? session.send(list_people(host.match, session)) : session.complain(allowed.error());
}

void answer_request(Subsystems& host, Session& session, const wire::AskAudit& request) {
  people::Registry& registry = host.match.people();
  const wire::Audit empty{.handle = printable(request.handle, kMaxNameCharacters),
                          .kept_days = static_cast<uint16_t>(registry.audit_days())};
  const auto send = [&registry, empty](Session& asker,
                                       const Result<std::vector<people::AuditEntry>>& entries) {
    wire::Audit audit = empty;
    if (entries) audit.lines = audit_lines(*entries, registry.now());
    if (!entries) audit.refusal = entries.error();
    asker.send(std::move(audit));
  };
  if (!session.rights.is_moderator())
    return send(session, fail("the audit trail is for moderators"));
  if (const Result<> allowed = charge_for_shared_request(host, session); !allowed) {
    return send(session, fail(allowed.error()));
  }
  host.replies.await(session, registry.read_audit(empty.handle, kAuditLinesInPacket), send);
}

Result<> charge_for_shared_request(Subsystems& host, Session& session) {
  if (host.replies.is_full()) return fail("the server is busy with earlier requests");
  if (session.shared_request_limit.allows(host.match.seconds())) return {};
  return fail("too many requests about people and rooms; the limit is 5 a second");
}

}  // namespace qek::host
