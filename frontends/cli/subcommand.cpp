#include "frontends/cli/subcommand.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

#include "sim/fields.hpp"

namespace qek::cli {
namespace {

CLI::Validator within(Range range) {
  // concat would round a large bound to the nearest float.
  const auto show = [](double bound) {
    const auto whole = static_cast<int64_t>(bound);
    return static_cast<double>(whole) == bound ? concat(whole) : concat(bound);
  };
  const std::string bounds = concat(show(range.min), " to ", show(range.max));
  const auto check = [=](const std::string& text) {
    const auto number = parse_number(text);
    const bool fits = number && *number >= range.min && *number <= range.max;
    return fits ? std::string() : concat(in_quotes(text), " is not a number from ", bounds);
  };
  return {check, bounds};
}

void add_option(CLI::App& app, const Option& option) {
  const auto add_value = [&](auto* target) {
    return app.add_option(option.names, *target, option.help);
  };
  CLI::Option* added = std::visit(
      Overloaded{[&](bool* flag) { return app.add_flag(option.names, *flag, option.help); },
                 [&](std::optional<int>* target) { return add_value(target); },
                 [&]<class T>(std::vector<T>* target) { return add_value(target); },
                 [&](auto* target) { return add_value(target)->capture_default_str(); }},
      option.target);
  added->required(option.required);
  if (option.range) added->check(within(*option.range));
}

void describe(CLI::App& app, const Subcommand& command, const Subcommand*& chosen) {
  app.footer(command.footer);
  for (const Option& option : command.options) add_option(app, option);
  for (const Subcommand& inner : command.subcommands) {
    describe(*app.add_subcommand(inner.name, inner.help), inner, chosen);
  }
  if (!command.run) app.require_subcommand(1);
  app.callback([&] {
    if (chosen == nullptr) chosen = &command;  // the innermost subcommand is called first
  });
}

}  // namespace

int run_program(const Subcommand& program, int argc, char** argv) {
  CLI::App app(program.help, program.name);
  app.set_version_flag("--version", concat("qek ", QEK_VERSION, ", simulation ", kSimVersion));
  const Subcommand* chosen = nullptr;
  describe(app, program, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return static_cast<int>(app.exit(error) == 0 ? Exit::fine : Exit::unusable);
  }
  const Result<Exit> outcome = chosen->run();
  if (!outcome) std::fprintf(stderr, "%s: %s\n", program.name.c_str(), outcome.error().c_str());
  return static_cast<int>(outcome.value_or(Exit::unusable));
}

}  // namespace qek::cli
