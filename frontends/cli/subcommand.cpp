#include "frontends/cli/subcommand.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

#include "replay/commit.hpp"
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

template <class Integer>
std::optional<Integer> parse_decimal(const std::string& text) {
  Integer number = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, number);
  return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

// By itself, CLI11 reads 010 as 8, wraps a negative number around, and names no cause.
template <class Integer>
void require_decimal(CLI::Option& option) {
  option.transform([](const std::string& text) {
    const auto number = parse_decimal<Integer>(text);
    return number ? concat(*number) : text;
  });
  option.check([](const std::string& text) {
    if (parse_decimal<Integer>(text)) return std::string();
    return concat(in_quotes(text), " is not a whole number",
                  std::is_signed_v<Integer> ? "" : " from 0 to 2^64 - 1");
  });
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
  std::visit(Overloaded{[&](uint64_t*) { require_decimal<uint64_t>(*added); },
                        [&](int*) { require_decimal<int>(*added); },
                        [&](std::optional<int>*) { require_decimal<int>(*added); },
                        [&](std::vector<int>*) { require_decimal<int>(*added); },
                        [](auto* /*not an integer*/) {}},
             option.target);
}

void describe(CLI::App& app, const Subcommand& command, const Subcommand*& chosen) {
  app.footer(command.footer);
  for (const Option& option : command.options) add_option(app, option);
  for (const Subcommand& inner : command.subcommands) {
    CLI::App* named = app.add_subcommand(inner.name, inner.help);
    // Describing every subcommand would be most of the program's own start-up.
    named->preparse_callback(
        [named, &inner, &chosen](size_t /*words_left*/) { describe(*named, inner, chosen); });
  }
  if (!command.run) app.require_subcommand(1);
  app.callback([&] {
    if (chosen == nullptr) chosen = &command;  // the innermost subcommand is called first
  });
}

// Empty unless the parse stopped at a word that should have been a subcommand.
std::string unknown_subcommand(const CLI::App& app, const Subcommand& command) {
  std::string names;
  for (const Subcommand& inner : command.subcommands) {
    const CLI::App& inner_app = *app.get_subcommand(inner.name);
    if (inner_app.parsed()) return unknown_subcommand(inner_app, inner);
    names += concat(names.empty() ? "" : ", ", inner.name);
  }
  if (names.empty() || app.remaining().empty()) return "";
  return concat(in_quotes(app.remaining().front()), " is not one of ", names);
}

int complain(const Subcommand& program, const std::string& error) {
  std::fprintf(stderr, "%s: %s\n", program.name.c_str(), error.c_str());
  return static_cast<int>(Exit::unusable);
}

// On whichever thread it happens. Every file that we write is whole or absent at any moment.
[[noreturn]] void exit_for_want_of_memory() {
  std::fflush(stdout);
  std::fputs("qek: out of memory\n", stderr);
  std::_Exit(static_cast<int>(Exit::unusable));
}

Result<Exit> run_chosen(const Subcommand& command) {
  try {
    return command.run();
  } catch (const std::system_error& error) {
    return fail("out of memory or threads: ", error.what());
  }
}

}  // namespace

std::string version_line() {
  const std::string_view commit = replay::build_commit();
  return concat("qek ", QEK_VERSION, ", simulation ", kSimVersion, ", commit ",
                commit.empty() ? "unknown" : commit);
}

int run_program(const Subcommand& program, int argc, char** argv) {
  std::set_new_handler(exit_for_want_of_memory);
  CLI::App app(program.help, program.name);
  app.set_version_flag("--version", version_line());
  const Subcommand* chosen = nullptr;
  describe(app, program, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    const std::string unknown = unknown_subcommand(app, program);
    if (!unknown.empty()) return complain(program, unknown);
    return static_cast<int>(app.exit(error) == 0 ? Exit::fine : Exit::unusable);
  }
  const Result<Exit> outcome = run_chosen(*chosen);
  return outcome ? static_cast<int>(*outcome) : complain(program, outcome.error());
}

}  // namespace qek::cli
