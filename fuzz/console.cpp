// A console line, through the client's console, the table's parser and the host.

#include "frontends/client/console/console.hpp"
#include "fuzz/conversation.hpp"
#include "fuzz/rig.hpp"
#include "fuzz/target.hpp"
#include "schemas/console_commands.hpp"

namespace qek::fuzz {
namespace {

void require_in_range(const console::Invocation& call) {
  const std::vector<console::Argument>& arguments = call.command->arguments;
  require(call.words.size() >= call.command->required_arguments &&
              call.words.size() <= arguments.size() && call.numbers.size() == call.words.size(),
          "a command has the arguments that the table gives it");
  for (size_t index = 0; index < call.numbers.size(); ++index) {
    if (arguments[index].min == arguments[index].max) continue;
    require(
        call.numbers[index] >= arguments[index].min && call.numbers[index] <= arguments[index].max,
        "a number is in its range");
  }
}

void type_at_client(std::string_view line) {
  client::Client client({.name = "typist"});
  client::Settings settings;
  client::Editor editor;
  client::run_console_line(line, {client, settings, editor});
  for (const Bytes& packet : client.take_outbox()) {
    require(packet.size() <= host::kMaxClientMessageBytes, "a line never costs the connection");
  }
}

void run_console(ByteView input) {
  type_at_client(text_of(input));
  const auto call = console::parse(text_of(input));
  if (!call) return require_printable(call.error());
  require_in_range(*call);

  Rig rig(input.size() % 2 == 1);
  rig.send(0, wire::encode(wire::Hello{"typist"}));
  rig.tick(1);
  rig.send(0, wire::encode(wire::ConsoleLine{std::string(text_of(input))}));
  rig.tick(2);
}

std::vector<Bytes> console_seeds() {
  std::vector<Bytes> seeds{copy_of("fov 90; bind KeyG \"pos; KeyG\"; KeyG; unbind KeyG")};
  for (const std::string& line : sample_console_lines()) seeds.push_back(copy_of(line));
  return seeds;
}

}  // namespace

Target console_target() { return {"console", run_console, console_seeds, 512}; }

}  // namespace qek::fuzz
