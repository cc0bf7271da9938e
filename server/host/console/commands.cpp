#include "server/host/console/commands.hpp"

#include <algorithm>
#include <array>

#include "schemas/map_checks.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_text.hpp"
#include "schemas/speech.hpp"
#include "server/host/clients/names.hpp"
#include "server/host/console/history_commands.hpp"
#include "server/host/console/people_commands.hpp"
#include "server/host/console/room_commands.hpp"
#include "server/host/people/chat.hpp"
#include "sim/zones/restart.hpp"

namespace qek::host {
namespace {

using console::Invocation;
using console::Verb;
// Empty when the answer comes later, from the edit pipeline, or when none is needed.
using Answer = Result<std::string>;

Result<bots::Skill> read_skill(std::string_view name) {
  if (const auto skill = bots::find_skill(to_lower(name))) return *skill;
  return fail(in_quotes(name), " is not easy, normal or hard");
}

// One invocation by one client.
struct CommandRun {
  Subsystems& host;
  Session& session;
  const Invocation& call;

  Answer run() const {
    switch (call.command->verb) {
      case Verb::name: return change_name();
      case Verb::say: return say(host.match, session, call.words[0]);
      case Verb::kill: return respawn();
      case Verb::maps: return enqueue(ListJob{});
      case Verb::rule: return rule();
      case Verb::rules: return set_of_rules();
      case Verb::title: return title();
      case Verb::login: return host.access.log_in(session, call.words[0]);
      case Verb::logout: return host.access.log_out(session);
      case Verb::tp: return teleport();
      case Verb::god: return toggle_god();
      case Verb::hp: return set_health(static_cast<int16_t>(call.numbers[0]));
      case Verb::give: return set_health(kFullHealth);
      case Verb::save: return enqueue(SaveJob{map_name()});
      case Verb::load: return enqueue(library::OpenMap{map_name()});
      case Verb::blankmap: return enqueue(library::CreateBlankMap{map_name()});
      case Verb::newmap: return enqueue(library::ResetDefaultMap{});
      case Verb::restore: return enqueue(library::RestoreShippedMap{map_name()});
      case Verb::addbot: return keep_bots(add_bot());
      case Verb::delbot: return keep_bots(host.bots.remove_newest());
      case Verb::botskill: return keep_bots(set_bot_skill());
      case Verb::room:
      case Verb::rooms:
      case Verb::publish:
      case Verb::deleteroom: return run_room_command(host, session, call);
      default: return fail(call.command->name, " runs on the client");
    }
  }

  const Player* player() const { return host.match.state().find_player(session.player); }
  std::string map_name() const {
    return call.words.empty() ? std::string(kDefaultMapName) : call.words[0];
  }

  Answer enqueue(Job job) const {
    host.edits.enqueue(session, std::move(job));
    return "";
  }

  bool is_alive() const { return player() != nullptr && player()->is_alive(); }
  Answer only_while_alive() const {
    return fail(call.command->name, " works only while you are alive");
  }

  Answer on_living(Input input, std::string answer) const {
    if (!is_alive()) return only_while_alive();
    host.match.submit(std::move(input));
    return answer;
  }

  Answer respawn() const {
    if (!is_alive()) return only_while_alive();
    if (!allows_restart(host.match.state().map))
      session.spawn_gate.hold_for(*player(), host.match.now());
    session.spawn_gate.ask_respawn();
    return "respawning";
  }

  Answer change_name() const {
    return rename(host.match, session, call.words[0]).map([&] {
      return "you are " + in_quotes(session.author.name);
    });
  }

  Answer rule() const {
    const Rules& rules = host.match.state().map.rules;
    const auto describe_rule = [&](const RuleInfo& info) {
      return concat(info.name, ' ', rules.*info.member, "  (", info.help, ')');
    };
    if (call.words.empty()) {
      std::string all;
      for (const RuleInfo& info : kRules) {
        all += concat(all.empty() ? "" : "\n", describe_rule(info));
      }
      return all;
    }
    const std::optional<uint8_t> index = find_rule(to_lower(call.words[0]));
    if (!index) return fail("there is no rule ", in_quotes(call.words[0]), "; `rule` lists them");
    const RuleInfo& info = kRules[*index];
    if (call.words.size() == 1) return describe_rule(info);
    return check_typed_rule(info, call.numbers[1]).and_then([&] {
      return enqueue(SetRule{*index, call.numbers[1]});
    });
  }

  Answer set_of_rules() const {
    if (to_lower(call.words[0]) != "arena") return fail("usage: ", console::usage(*call.command));
    const Rules& now = host.edits.draft().rules;
    const Rules wanted = with_arena_movement(now);
    for (size_t index = 0; index < kRules.size(); ++index) {
      const float value = wanted.*kRules[index].member;
      if (value != now.*kRules[index].member) enqueue(SetRule{static_cast<uint8_t>(index), value});
    }
    return wanted == now ? "the map has those rules already" : "";
  }

  Answer title() const {
    if (call.words.empty()) {
      const std::string& title = host.match.state().map.title;
      return title.empty() ? "the map has no title" : "the map is called " + isolated(title);
    }
    return read_map_text("the title", call.words[0]).and_then([&](std::string title) {
      return enqueue(SetTitle{std::move(title)});
    });
  }

  Answer teleport() const {
    const Vec3 to{call.numbers[0], call.numbers[1], call.numbers[2]};
    return on_living(Teleport{session.player, to},
                     concat("teleported to ", to.x, ' ', to.y, ' ', to.z));
  }

  Answer toggle_god() const {
    session.is_god = !session.is_god;
    host.match.submit(SetGod{session.player, session.is_god});
    return session.is_god ? "god mode on" : "god mode off";
  }

  Answer set_health(int16_t health) const {
    return on_living(SetHealth{session.player, health}, concat("health ", health));
  }

  // The map keeps its bots, unless the options overrule it anyway.
  Answer keep_bots(Answer answer) const {
    if (answer && !host.match.options().bots) host.edits.enqueue(session, host.bots.setting());
    return answer;
  }

  Answer add_bot() const {
    const auto skill = call.words.empty() ? host.bots.skill() : read_skill(call.words[0]);
    return skill.and_then([&](bots::Skill chosen) { return host.bots.add(chosen); });
  }

  Answer set_bot_skill() const {
    return read_skill(call.words[0]).map([&](bots::Skill skill) {
      host.bots.set_skill(skill);
      return "bots are " + to_lower(call.words[0]);
    });
  }
};

// Empty if the session has what the action needs.
std::string_view missing_privilege(const people::Rights& rights, console::Needs needs) {
  using console::Needs;
  switch (needs) {
    case Needs::nothing: return "";
    case Needs::builder: return rights.is_builder() ? "" : "an admin or a builder";
    case Needs::moderator: return rights.is_moderator() ? "" : "an admin of the whole server";
    case Needs::owner:
      return rights.role == people::Role::owner ? "" : "an admin who has the password";
    default: return rights.is_admin() ? "" : "an admin";
  }
}

bool check_privilege(Match& match, const Session& session, console::Needs needs,
                     std::string_view action) {
  const std::string_view missing = missing_privilege(session.rights, needs);
  if (missing.empty()) return true;
  ++match.counters().refused_commands;
  session.complain(concat(action, " refused: it needs ", missing, "; use login <password>"));
  return false;
}

bool needs_player(Verb verb) {
  constexpr std::array kVerbs{Verb::name,   Verb::kill,     Verb::tp,    Verb::god,
                              Verb::hp,     Verb::give,     Verb::login, Verb::logout,
                              Verb::ignore, Verb::unignore, Verb::vote};
  return std::find(kVerbs.begin(), kVerbs.end(), verb) != kVerbs.end();
}

// Those write their own lines in the audit trail.
bool is_about_people(Verb verb) {
  constexpr std::array kVerbs{
      Verb::people,  Verb::bans,      Verb::audit,  Verb::kick,   Verb::ban,      Verb::banid,
      Verb::mute,    Verb::revoke,    Verb::unban,  Verb::unmute, Verb::unrevoke, Verb::grant,
      Verb::builder, Verb::moderator, Verb::demote, Verb::ignore, Verb::unignore, Verb::vote};
  return std::find(kVerbs.begin(), kVerbs.end(), verb) != kVerbs.end();
}

void audit_command(Match& match, const Session& session, const Invocation& call) {
  std::string line = concat("ran ", call.command->name);
  for (const std::string& word : call.words) line += ' ' + word;
  line = fitted(line, kMaxChatCharacters);
  const people::Actor actor = match.actor_for(session);
  needs_player(call.command->verb) ? match.people().audit_chatter(actor, line)
                                   : match.people().audit(actor, line);
}

Answer run_permitted(Subsystems& host, Session& session, const Invocation& call) {
  const Verb verb = call.command->verb;
  if (session.is_shell() && needs_player(verb)) return fail(call.command->name, " needs a player");
  if (is_about_people(verb)) return run_people_command(host, session, call);
  if (verb == Verb::rollback || verb == Verb::unrollback || verb == Verb::blame) {
    return run_history_command(host, session, call);
  }
  Answer answer = CommandRun{host, session, call}.run();
  if (answer && call.needs_admin()) audit_command(host.match, session, call);
  return answer;
}

void run_invocation(Subsystems& host, Session& session, const Invocation& call) {
  if (!check_privilege(host.match, session, call.needs(), call.command->name)) return;
  const Answer answer = run_permitted(host, session, call);
  if (!answer) ++host.match.counters().refused_commands;
  session.reply(answer);
}

}  // namespace

void run_console_line(Subsystems& host, Session& session, std::string_view line) {
  if (!session.console_limit.allows(host.match.seconds())) {
    ++host.match.counters().refused_commands;
    return session.complain("too many commands; the limit is 100 a second");
  }
  const Result<Invocation> call = console::parse(line);
  if (call) {
    run_invocation(host, session, *call);
  } else {
    session.complain(call.error());
  }
}

void run_verb(Subsystems& host, Session& session, Verb verb, std::vector<std::string> words) {
  run_invocation(host, session, {&console::command_for(verb), std::move(words)});
}

bool check_admin(Match& match, const Session& session, std::string_view action) {
  return check_privilege(match, session, console::Needs::admin, action);
}

}  // namespace qek::host
