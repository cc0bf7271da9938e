// One program holds every target, which spares a link for each. libFuzzer ignores our arguments,
// because they start with two dashes.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/block_mutator.hpp"
#include "fuzz/target.hpp"
#include "schemas/text.hpp"

namespace qek::fuzz {
namespace {

Target chosen;

std::vector<Target> all_targets() {
  return {http_target(),     websocket_target(),  to_host_target(), to_client_target(),
          cmap_target(),     map_script_target(), console_target(), recording_target(),
          edit_log_target(), host_target(),       link_target(),    ogz_target(),
          vox_target(),      library_target()};
}

std::string_view option(const std::vector<char*>& arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

Target find_target(std::string_view name) {
  for (const Target& target : all_targets()) {
    if (target.name == name) return target;
  }
  std::cerr << "Usage: qek-fuzz --target=NAME [--write-seeds=FOLDER] [libFuzzer's arguments]\n"
               "       qek-fuzz --list\n";
  std::exit(2);
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int count = 0;
  for (const Bytes& seed : chosen.seeds()) {
    std::ofstream file(folder / concat("seed-", ++count), std::ios::binary);
    require(static_cast<bool>(file << text_of(seed)), "a seed can be written");
  }
}

// Returns the arguments for libFuzzer, or does what ours ask and exits.
std::vector<char*> start(std::vector<char*> arguments) {
  if (arguments.back() == std::string_view("--list")) {
    for (const Target& target : all_targets()) std::cout << target.name << ' ';
    std::exit(0);
  }
  chosen = find_target(option(arguments, "--target="));
  if (const auto folder = option(arguments, "--write-seeds="); !folder.empty()) {
    write_seeds(folder);
    std::exit(0);
  }
  static std::string max_len = concat("-max_len=", chosen.max_input_bytes);
  arguments.insert(arguments.begin() + 1, max_len.data());
  return arguments;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static std::vector<char*> arguments = start({*argv, *argv + *argc});
  *argc = static_cast<int>(arguments.size());
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen.run({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  if (chosen.is_block_file) {
    const std::optional<Bytes> file = mutate_blocks({data, size}, seed);
    if (file && file->size() <= max_size) {
      std::copy(file->begin(), file->end(), data);
      return file->size();
    }
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

}  // namespace qek::fuzz
