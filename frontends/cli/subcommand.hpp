#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "schemas/result.hpp"

// Subcommands describe themselves with these structs, so that CLI11, which is slow to compile, is
// included by one file only.
namespace qek::cli {

enum class Exit : int { fine = 0, mismatch = 1, unusable = 2 };

struct Range {
  double min = 0;
  double max = 0;
};

struct Option {
  std::string names;  // "-o,--output", or a bare word for a positional argument
  std::string help;
  // A bool makes a flag. The target's first value is shown as the default.
  std::variant<bool*, int*, uint64_t*, double*, std::string*, std::optional<int>*,
               std::vector<int>*, std::vector<std::string>*>
      target;
  bool required = false;
  std::optional<Range> range;
};

struct Subcommand {
  std::string name;
  std::string help;
  std::string footer;  // examples, shown at the end of --help
  std::vector<Option> options;
  std::vector<Subcommand> subcommands;
  // Owns the options' targets. An error is printed, and exits as unusable.
  std::function<Result<Exit>()> run;
};

// What --version prints.
std::string version_line();

// Parses the arguments, runs the chosen subcommand, and returns the exit code.
int run_program(const Subcommand& program, int argc, char** argv);

}  // namespace qek::cli
