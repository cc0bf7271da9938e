#include "frontends/client/console/console.hpp"

#include <algorithm>

#include "frontends/client/console/client_commands.hpp"
#include "frontends/client/console/syntax.hpp"
#include "schemas/speech.hpp"

namespace qek::client {
namespace {

// Binds that share other binds could otherwise multiply without ever calling themselves.
constexpr int kMaxCommandsPerLine = 100;

struct LineRun {
  const ConsoleTarget& target;
  ConsoleOutput output;
  std::vector<std::string> running_binds;
  int commands_left = kMaxCommandsPerLine;

  // An error here ends the whole line. A command that merely fails does not.
  Result<> run_line(std::string_view line) {
    if (line.size() > kMaxConsoleLineBytes) {
      return fail("a line may be at most ", kMaxConsoleLineBytes, " bytes long");
    }
    for (const std::string_view command : split_commands(line)) {
      if (command.empty()) continue;
      if (--commands_left < 0) return fail("stopped after ", kMaxCommandsPerLine, " commands");
      const auto bind =
          target.settings.binds.find(command.substr(0, command.find_last_not_of(" \t") + 1));
      if (bind == target.settings.binds.end()) {
        print(console::parse(command).and_then(
            [&](console::Invocation call) { return run(std::move(call)); }));
      } else if (Result<> ran = run_bind(bind->first, bind->second); !ran) {
        return ran;
      }
    }
    return {};
  }

  Result<> run_bind(const std::string& key, const std::string& line) {
    if (std::find(running_binds.begin(), running_binds.end(), key) != running_binds.end()) {
      return fail("stopped: the bind on ", key, " calls itself");
    }
    running_binds.push_back(key);
    Result<> ran = run_line(std::string(line));  // a copy, since it may rebind its own key
    running_binds.pop_back();
    return ran;
  }

  Result<std::string> run(console::Invocation call) {
    if (!call.words.empty() && call.command->verb != console::Verb::login) {
      call.words.back() = std::string(unquoted(call.words.back()));
    }
    if (call.command->runs == console::Runs::client) {
      return run_client_command(call, target, output);
    }
    if (call.command->verb == console::Verb::name) {
      std::string name = fitted(call.words[0], kMaxNameCharacters);
      if (!name.empty()) target.settings.name = std::move(name);
    }
    if (!target.client.is_ready()) return fail(call.command->name, " needs a connection");
    std::string line(call.command->name);
    for (const std::string& word : call.words) line += ' ' + word;
    target.client.run_on_host(std::move(line));
    return "";
  }

  void print(const Result<std::string>& answer) {
    if (!answer) {
      output.lines.push_back({wire::NoticeKind::error, kNobody, answer.error()});
    } else if (!answer->empty()) {
      output.lines.push_back({wire::NoticeKind::answer, kNobody, *answer});
    }
  }
};

}  // namespace

ConsoleOutput run_console_line(std::string_view line, const ConsoleTarget& target) {
  LineRun run{target};
  if (const Result<> ran = run.run_line(line); !ran) run.print(fail(ran.error()));
  return std::move(run.output);
}

}  // namespace qek::client
