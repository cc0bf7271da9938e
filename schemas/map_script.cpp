#include "schemas/map_script.hpp"

#include "schemas/file_kind.hpp"
#include "schemas/script/operation.hpp"

namespace qek {
namespace {

using script::ScriptRun;

// A later line may shrink the map again, so on the way it may pass the limit for a while.
constexpr uint32_t kMaxUnfinishedCmapBytes = 2 * kMaxCmapBytes;

Result<const script::Operation*> find_operation(std::string_view name, bool settings_only) {
  const auto geometry = script::geometry_operations();
  const std::array groups{settings_only ? geometry.first(0) : geometry,
                          script::setting_operations()};
  for (const auto group : groups) {
    for (const script::Operation& operation : group) {
      if (operation.name == name) return &operation;
    }
  }
  std::string known;
  for (const auto group : groups) {
    for (const script::Operation& operation : group)
      known += concat(known.empty() ? "" : ", ", operation.name);
  }
  return fail(in_quotes(name), " is not one of ", known);
}

Result<> run_script_line(std::string_view typed, ScriptRun& run, bool settings_only) {
  if (typed.find('\0') != std::string_view::npos) return fail("a NUL byte: this is not text");
  std::string plain = with_plain_forms(typed);
  ScriptLine line(plain);
  if (line.words_left() == 0) return {};
  const auto found = find_operation(line.word("the operation"), settings_only);
  if (!found) return fail(found.error());
  const script::Operation& operation = **found;
  if (operation.words_before_text > 0) {
    const std::string_view words = first_words(typed, operation.words_before_text);
    run.text = typed.substr(words.size());
    plain = with_plain_forms(words);
    line = ScriptLine(plain);
    line.word("the operation");
  }
  return operation.run(line, run).map_error([&](const std::string& why) {
    return concat(why, " (usage: ", operation.name, ' ', operation.arguments, ')');
  });
}

Result<> check_size(const Node& world, uint32_t limit) {
  if (kCmapHeaderBytes + world.cmap_bytes() <= limit) return {};
  return fail(describe(Refusal::map_too_large));
}

Result<Map> run_script_file(std::string_view file, ScriptRun run, bool settings_only) {
  if (const std::string_view kind = describe_file_kind(bytes_of(file)); !kind.empty()) {
    return fail("not a map", settings_only ? "'s settings" : " script", ": it is ", kind);
  }
  const std::string utf8 = script_as_utf8(file);
  std::string_view text = utf8;
  run.zones = run.map.zones.list();
  for (size_t number = 1; !text.empty(); ++number) {
    Result<> done = run_script_line(take_script_line(text), run, settings_only);
    if (done && run.work.exceeded()) done = fail("the script takes too much work to run here");
    const uint32_t limit = text.empty() ? kMaxCmapBytes : kMaxUnfinishedCmapBytes;
    if (done) done = check_size(run.map.world, limit);
    if (!done) return fail("line ", number, ": ", done.error());
  }
  run.map.zones = Zones(std::move(run.zones));
  return std::move(run.map);
}

}  // namespace

Result<Map> run_map_script(std::string_view script, Map base, WorkBudget work) {
  return run_script_file(script, {std::move(base), work}, false);
}

Result<Map> run_typed_script(std::string_view script, Map base, WorkBudget work) {
  return run_script_file(script, {std::move(base), work, true}, false);
}

Result<Map> run_map_settings(std::string_view settings, Node world) {
  return run_script_file(settings, {Map{std::move(world)}}, true);
}

}  // namespace qek
