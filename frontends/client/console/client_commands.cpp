#include "frontends/client/console/client_commands.hpp"

#include <cmath>

#include "frontends/client/console/syntax.hpp"
#include "frontends/client/editor/access.hpp"
#include "schemas/map_file.hpp"

namespace qek::client {
namespace {

using console::Verb;
using Answer = Result<std::string>;

void add_line(std::string& text, std::string_view line) {
  text += concat(text.empty() ? "" : "\n", line);
}

std::string help_line(const console::CommandInfo& command) {
  constexpr size_t kUsageColumns = 28;
  std::string line = console::usage(command);
  line.resize(std::max(line.size() + 1, kUsageColumns), ' ');
  line += command.help;
  constexpr std::array<std::string_view, 6> kNeeds{"",           " (admin)",     " (admin to set)",
                                                   " (builder)", " (moderator)", " (owner)"};
  line += kNeeds[static_cast<size_t>(command.needs)];
  return line;
}

Result<std::string> key_named(std::string_view name) {
  if (std::optional<std::string> key = find_bindable_key(name)) return *key;
  return fail(in_quotes(name), " is not a key; try one such as KeyG, Digit1, F5 or Mouse1");
}

struct ClientCommand {
  const console::Invocation& call;
  Client& client;
  Settings& settings;
  Editor& editor;
  bool is_offline;
  ConsoleOutput& output;

  Answer run() const {
    switch (call.command->verb) {
      case Verb::help: return help();
      case Verb::clear: return clear();
      case Verb::grid: return grid();
      case Verb::mat: return material();
      case Verb::noclip: return noclip();
      case Verb::fov: return number_setting(settings.fov_degrees);
      case Verb::sensitivity: return number_setting(settings.sensitivity);
      case Verb::volume: return number_setting(settings.volume);
      case Verb::skybox: return skybox();
      case Verb::netgraph: return netgraph();
      case Verb::bind: return bind();
      case Verb::unbind: return unbind();
      case Verb::desync: return desync();
      default: break;
    }
    if (!client.is_ready()) return fail(call.command->name, " needs a connection");
    switch (call.command->verb) {
      case Verb::pos: return position();
      case Verb::players: return players();
      case Verb::sign: return sign();
      case Verb::stl: return export_stl();
      case Verb::download: return download();
      case Verb::speed: return tune("move_speed");
      case Verb::gravity: return tune("gravity");
      default: return fail(call.command->name, " runs on the host");
    }
  }

  bool sets() const { return !call.words.empty(); }

  Answer help() const {
    if (sets()) {
      const console::CommandInfo* command = console::find_command(call.words[0]);
      if (command == nullptr) return fail("unknown command ", in_quotes(call.words[0]));
      return help_line(*command);
    }
    std::string text;
    for (const console::CommandInfo& command : console::commands()) {
      add_line(text, help_line(command));
    }
    return text;
  }

  Answer clear() const {
    output.clears = true;
    output.lines.clear();
    return "";
  }

  Answer position() const {
    if (client.self().life == Life::waiting) return fail("you are not in the arena");
    const Vec3 position = glm::round(client.self().body.position * 100.0F) / 100.0F;
    return concat("pos ", position.x, ' ', position.y, ' ', position.z);
  }

  Answer players() const {
    std::string text;
    for (const wire::RosterEntry& entry : client.roster().players) {
      const int health = client.health_of(entry.id);
      const std::string state = health > 0 ? concat("hp ", health) : "dead";
      add_line(text, concat(entry.id, "  ", isolated(entry.name), entry.is_bot ? " (bot)" : "",
                            entry.id == client.id() ? " (you)" : "", "  ",
                            entry.is_waiting ? "waiting" : state));
    }
    return text;
  }

  Answer offer(const std::string& name, Bytes content) const {
    std::erase_if(output.files, [&](const OfferedFile& file) { return file.name == name; });
    output.files.push_back({name, std::move(content)});
    return "downloading " + name;
  }

  Answer export_stl() const {
    output.exports_stl = true;
    return "downloading map.stl";
  }

  Answer download() const {
    return offer(concat(client.replica().name(), kMapDownloadExtension),
                 encode_map_download(client.map()));
  }

  Answer desync() const {
    Result<Bytes> report = client.desync_log().take_report();
    if (!report) return fail(report.error());
    return *offer("desync.qekd", std::move(*report)) +
           "; compare it with: qek replay diff desync.qekd RECORDING";
  }

  Answer grid() const {
    if (sets()) {
      const int size = static_cast<int>(call.numbers[0]);
      if (!Cube{IVec3(0), size}.is_aligned()) {
        return fail("the grid must be a power of two, such as 8 or 16");
      }
      editor.set_grid(size);
    }
    return concat("grid ", editor.grid());
  }

  Answer material() const {
    if (sets()) editor.set_material(static_cast<int>(call.numbers[0]));
    return concat("mat ", editor.material());
  }

  Answer sign() const {
    return editor.write_sign(client.map(), call.words[0]).map([&](const EditRequest& request) {
      client.edit(request);
      return std::string();
    });
  }

  Answer noclip() const {
    return toggle_editor(editor, client).map([&] {
      return std::string(editor.is_open() ? "editor on" : "editor off");
    });
  }

  Answer number_setting(float& setting) const {
    if (sets()) setting = call.numbers[0];
    return concat(call.command->name, ' ', setting);
  }

  Answer skybox() const {
    settings.sky = {call.numbers[0], call.numbers[1], call.numbers[2]};
    return concat("skybox ", call.numbers[0], ' ', call.numbers[1], ' ', call.numbers[2]);
  }

  Answer netgraph() const {
    settings.netgraph = !settings.netgraph;
    return settings.netgraph ? "netgraph on" : "netgraph off";
  }

  Answer list_binds() const {
    std::string text;
    for (const auto& [key, line] : settings.binds) add_line(text, concat(key, " runs: ", line));
    return text.empty() ? "no key is bound" : text;
  }

  Answer bind() const {
    if (!sets()) return list_binds();
    Result<std::string> key = key_named(call.words[0]);
    if (!key) return key;
    if (call.words.size() > 1) {
      const std::string& line = call.words[1];
      if (line.empty()) return fail("there is no command to bind; unbind removes one");
      if (before_password(line) != line) {
        return fail("a bind is stored, so it may not hold a password");
      }
      settings.binds[*key] = line;
    }
    const auto found = settings.binds.find(*key);
    if (found == settings.binds.end()) return *key + " is not bound";
    return concat(*key, " runs: ", found->second);
  }

  Answer unbind() const {
    Result<std::string> key = key_named(call.words[0]);
    if (!key) return key;
    if (settings.binds.erase(*key) == 0) return fail(*key, " is not bound");
    return *key + " is no longer bound";
  }

  Answer tune(std::string_view rule_name) const {
    const uint8_t rule = find_rule(rule_name).value_or(0);
    if (sets() && is_offline) {
      client.run_on_host(concat("rule ", rule_name, ' ', call.numbers[0]));
      return "";
    }
    const float shared = client.map().rules.*kRules[rule].member;
    if (sets()) {
      client.tune(rule, call.numbers[0] == shared ? std::nullopt : std::optional(call.numbers[0]));
    }
    const float own = client.predicted_rules().*kRules[rule].member;
    if (own == shared) return concat(call.command->name, ' ', own);
    return concat(call.command->name, ' ', own, ", in your prediction only: the server has ",
                  shared, " and will correct you. `rule ", rule_name, "` changes it for everyone");
  }
};

}  // namespace

Result<std::string> run_client_command(const console::Invocation& call, const ConsoleTarget& target,
                                       ConsoleOutput& output) {
  return ClientCommand{call,          target.client,     target.settings,
                       target.editor, target.is_offline, output}
      .run();
}

}  // namespace qek::client
