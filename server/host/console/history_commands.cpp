#include "server/host/console/history_commands.hpp"

#include <algorithm>

#include "schemas/speech.hpp"
#include "server/host/console/people_commands.hpp"
#include "server/host/people/lookup.hpp"
#include "server/people/duration.hpp"

namespace qek::host {
namespace {

// For a name that only the edit log still knows. The last word is the time, if it starts as one
// does.
Named named_in_log(std::string_view text) {
  const size_t space = text.rfind(' ');
  const bool ends_with_time = space != std::string_view::npos && !text.ends_with('"') &&
                              text.find_first_of("-.0123456789", space) == space + 1;
  const std::string_view name = ends_with_time ? text.substr(0, space) : text;
  return {.name = fitted(without_quotes(name), kMaxNameCharacters),
          .rest = ends_with_time ? text.substr(space + 1) : ""};
}

Result<Named> find_vandal(Match& match, const people::Actor& actor, std::string_view text) {
  Result<Named> named = find_person(match, actor, text, Reach::known);
  if (!named && named.error().starts_with(kNoSuchPlayer)) return named_in_log(text);
  if (!named || named->identity == actor.identity) return named;
  const Result<> allowed = match.people().read([&](const people::Roll& roll) {
    const people::Person* person = roll.find(named->identity);
    return person == nullptr ? Result<>() : check_outranks(roll, actor, *person, "roll back");
  });
  return allowed.and_then([&] { return named; });
}

Result<std::string> start_rollback(Subsystems& host, Session& session,
                                   const console::Invocation& call) {
  if (const Result<> paid = charge_for_shared_request(host, session); !paid)
    return fail(paid.error());
  const people::Actor actor = host.match.actor_for(session);
  const Result<Named> named = find_vandal(host.match, actor, call.words[0]);
  if (!named) return fail(named.error());
  std::string_view rest = named->rest;
  const Result<std::optional<int64_t>> seconds = people::take_duration(rest);
  if (!seconds) return fail(seconds.error());
  if (!rest.empty()) return fail("usage: ", console::usage(*call.command));

  RollbackJob job{.name = named->name};
  std::string record = concat("asked to roll back ", in_quotes(named->name));
  if (!named->identity.empty()) {
    job.author = named->author;
    record += ' ' + named->handle;
  }
  if (*seconds) {
    job.minutes = static_cast<double>(**seconds) / people::kMinute;
    record += " by " + people::describe_duration(**seconds);
  }
  host.match.people().audit(actor, record, named->handle);
  host.edits.enqueue(session, std::move(job));
  return "";
}

// Empty if the server has forgotten them.
std::string handle_of_author(Match& match, const library::Author& author) {
  return match.people().read([&](const people::Roll& roll) {
    const people::Person* person = roll.find_author(author.identity);
    return person == nullptr ? std::string() : person->handle;
  });
}

std::string describe_blame(Match& match, const std::optional<LastChange>& last) {
  if (!last) return "nobody has changed that cube, as far back as the map's history goes";
  const std::string handle = handle_of_author(match, last->author);
  return concat(isolated(last->author.name), handle.empty() ? "" : " ", handle,
                " changed that cube ", people::describe_duration(last->seconds_ago), " ago");
}

}  // namespace

Result<std::string> run_history_command(Subsystems& host, Session& session,
                                        const console::Invocation& call) {
  Match& match = host.match;
  if (match.options().history == nullptr) return fail(kNoHistory);
  if (call.command->verb == console::Verb::rollback) return start_rollback(host, session, call);
  if (call.command->verb == console::Verb::unrollback) {
    match.people().audit(match.actor_for(session), "asked to undo the last rollback");
    host.edits.enqueue(session, UndoRollbackJob{});
    return "";
  }
  const IVec3 point(call.numbers[0], call.numbers[1], call.numbers[2]);
  host.blames.ask(session, point, [&match](Session& asker, const Blames::Answer& answer) {
    asker.reply(answer.map([&](const auto& last) { return describe_blame(match, last); }));
  });
  return "";
}

void answer_request(Subsystems& host, Session& session, const wire::AskBlame& request) {
  if (!session.rights.is_admin()) return;
  const auto send = [&match = host.match, request](Session& asker, const Blames::Answer& answer) {
    if (!answer) return;
    wire::Blame blame{request.point};
    if (const std::optional<LastChange>& last = *answer) {
      blame.name = last->author.name;
      blame.handle = handle_of_author(match, last->author);
      blame.seconds_ago = static_cast<uint32_t>(std::min<int64_t>(last->seconds_ago, UINT32_MAX));
    }
    asker.send(std::move(blame));
  };
  host.blames.ask(session, request.point, send);
}

}  // namespace qek::host
