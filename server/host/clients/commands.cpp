#include "server/host/clients/commands.hpp"

#include "schemas/map_checks.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_text.hpp"
#include "schemas/speech.hpp"
#include "server/host/clients/names.hpp"
#include "sim/zones/course.hpp"

namespace qek::host {
namespace {

using console::Invocation;
using console::Verb;
// Empty when the answer comes later, from the edit pipeline, or when none is needed.
using Answer = Result<std::string>;

Result<Session*> find_human(Match& match, std::string_view name_or_id) {
  std::vector<Session*> named;
  for (Session& session : match.sessions()) {
    if (session.link == nullptr) continue;
    if (concat(session.player) == name_or_id) return &session;
    if (to_lower(session.author.name) == to_lower(name_or_id)) named.push_back(&session);
  }
  if (named.size() == 1) return named.front();
  return fail(named.empty() ? "no player is called " : "several players are called ",
              in_quotes(name_or_id), "; give an id from `players`");
}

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
      case Verb::say: return say();
      case Verb::kill: return respawn();
      case Verb::maps: return enqueue(ListJob{});
      case Verb::rule: return rule();
      case Verb::rules: return set_of_rules();
      case Verb::title: return title();
      case Verb::login: return host.access.log_in(session, call.words[0]);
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
      case Verb::unban: return host.access.unban(call.words[0]);
      case Verb::kick:
      case Verb::ban:
      case Verb::grant:
      case Verb::revoke: return moderate();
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

  Answer say() const {
    const std::string text = fitted(call.words[0], kMaxChatCharacters);
    if (text.empty()) return "";
    if (!session.speech_limit.allows(host.match.seconds()))
      return fail("you are chatting too fast");
    wire::Broadcast chat(wire::Notice{wire::NoticeKind::chat, session.player, text});
    for (const Session& listener : host.match.sessions()) {
      if (listener.is_extended()) {
        listener.send(chat);
      } else {
        listener.answer(concat('<', session.author.name, "> ", text));
      }
    }
    if (!is_too_long(call.words[0], kMaxChatCharacters)) return "";
    return fail("only the first ", kMaxChatCharacters, " characters of that were sent");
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

  Answer moderate() const {
    const Result<Session*> found = find_human(host.match, call.words[0]);
    if (!found) return fail(found.error());
    Session& target = **found;
    const Verb verb = call.command->verb;
    if (verb == Verb::grant || verb == Verb::revoke) {
      Answer answer = host.access.set_editing(target, verb == Verb::grant);
      if (!target.may_edit()) host.edits.cancel(target.id);
      return answer;
    }
    if (&target == &session) return fail("you cannot ", call.command->name, " yourself");
    host.edits.cancel(target.id);
    if (verb == Verb::ban) return host.access.ban(target, session);
    host.match.drop(target, "you were kicked by an admin");
    return "kicked " + in_quotes(target.author.name);
  }
};

void run_invocation(Subsystems& host, Session& session, const Invocation& call) {
  if (call.needs_admin() && !check_admin(host.match, session, call.command->name)) return;
  const Answer answer = CommandRun{host, session, call}.run();
  if (!answer) {
    ++host.match.counters().refused_commands;
    session.complain(answer.error());
  } else if (!answer->empty()) {
    session.answer(*answer);
  }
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
  if (session.is_admin) return true;
  ++match.counters().refused_commands;
  session.complain(concat(action, " refused: it needs an admin; use login <password>"));
  return false;
}

}  // namespace qek::host
