#include "frontends/cli/replay/operations.hpp"

#include <algorithm>
#include <set>

#include "frontends/cli/replay/trace_file.hpp"
#include "frontends/cli/replay/wording.hpp"

namespace qek::cli {
namespace {

// A trace may come from anywhere, so a missing member reads as an empty one.
const replay::Value& member_of(const replay::Value& object, std::string_view name) {
  static const replay::Value nothing;
  const replay::Value* found = object.find(name);
  return found != nullptr ? *found : nothing;
}

// Builds of different commits may have different sites, and only those in both can be compared.
std::vector<Note> comparable_notes(const replay::Value& operations, const replay::Value& other) {
  std::set<std::string> known;
  for (const replay::Value& site : member_of(other, "sites").children) known.insert(site.text);
  std::vector<Note> notes;
  for (const replay::Value& note : member_of(operations, "notes").children) {
    if (!known.contains(member_of(note, "name").text)) continue;
    notes.push_back({member_of(note, "name").text, member_of(note, "place").text,
                     member_of(note, "depth").bits, member_of(note, "values")});
  }
  return notes;
}

// Likewise a site may have gained a value, or call one by another name.
replay::Differences differences_in_values(const Note& left, const Note& right) {
  if (left.values == right.values) return {};
  const auto shared = [](replay::Value values, const replay::Value& other) {
    std::erase_if(values.children,
                  [&](const replay::Value& value) { return other.find(value.name) == nullptr; });
    return values;
  };
  return differences(shared(left.values, right.values), shared(right.values, left.values),
                     left.name);
}

std::vector<Note> operations_around(const std::vector<Note>& notes, size_t index) {
  std::vector<Note> around;
  for (int64_t depth = notes[index].depth; index-- > 0;) {
    if (notes[index].depth >= depth) continue;
    depth = notes[index].depth;
    around.insert(around.begin(), notes[index]);
  }
  return around;
}

std::vector<std::string> note_row(const Note& note) {
  return {note.name, note.place, to_text(with_button_names(note.values))};
}

replay::Value note_value(std::string name, const Note& note) {
  return replay::object_value(
      std::move(name),
      {replay::as_value("name", note.name), replay::as_value("place", note.place), note.values});
}

}  // namespace

Result<replay::Value> OperationTracer::operations_of(const replay::Replayer& replayer) {
  if (!next_tick_) {
    Result<noting::NextTick> opened = noting::replay_from(recording_, replayer.state().tick - 1);
    if (!opened) return fail(opened.error());
    next_tick_ = std::move(*opened);
  }
  const Result<replay::Value> noted = next_tick_().and_then(parse_json);
  if (!noted) return fail(noted.error());
  const bool is_exact = member_of(*noted, "hash").text == format_hash(replayer.hash());
  return replay::object_value("operations",
                              {replay::as_value("exact", is_exact), member_of(*noted, "sites"),
                               member_of(*noted, "notes")});
}

Result<Parting> find_parting(const replay::Value& left, const std::string& left_name,
                             const replay::Value& right, const std::string& right_name) {
  const auto is_exact = [](const replay::Value& side) {
    return member_of(side, "exact").bits != 0;
  };
  if (!is_exact(left) || !is_exact(right)) {
    return fail("In ", is_exact(left) ? right_name : left_name,
                ", the same source gives another result when it takes notes. Suspect the "
                "compiler, its flags, or undefined behaviour.");
  }
  const std::vector<Note> lefts = comparable_notes(left, right);
  const std::vector<Note> rights = comparable_notes(right, left);
  for (size_t index = 0; index < std::min(lefts.size(), rights.size()); ++index) {
    const bool is_same_mark = lefts[index].name == rights[index].name;
    replay::Differences found;
    if (is_same_mark) found = differences_in_values(lefts[index], rights[index]);
    if (is_same_mark && found.empty()) continue;
    // A branch that one build did not take is inside the deeper of the two.
    const bool is_right_deeper = !is_same_mark && rights[index].depth > lefts[index].depth;
    return Parting{operations_around(is_right_deeper ? rights : lefts, index),
                   index > 0 ? std::optional(lefts[index - 1]) : std::nullopt, lefts[index],
                   rights[index], std::move(found)};
  }
  return fail("The notes that both builds take in that tick are the same.");
}

std::optional<int> acting_player(const Parting& parting) {
  if (parting.within.empty()) return std::nullopt;
  return member_of(parting.within.front().values, "input").integer("player");
}

std::string format_parting(const Result<Parting>& parting, const std::string& left_name,
                           const std::string& right_name) {
  if (!parting) return "The operation at which they part is unknown. " + parting.error() + '\n';
  const auto& [within, last_same, left, right, differences] = *parting;
  std::string text;
  if (left.name == right.name) {
    text = concat("They part just before ", printable(left.place, kMostCellBytes));
    if (right.place != left.place) {
      text += concat(" (", printable(right.place, kMostCellBytes), " in ", right_name, ')');
    }
    text += ":\n" + format_differences(differences, left_name, right_name);
  } else {
    text = concat("They part at a branch, after which ", left_name,
                  " comes to the first of these, and ", right_name, " to the second:\n",
                  format_table({note_row(left), note_row(right)}));
  }
  if (last_same) text += "They last agreed at:\n" + format_table({note_row(*last_same)});
  if (within.empty()) return text;
  Rows rows;
  for (const Note& operation : within) rows.push_back(note_row(operation));
  return text + "That is within:\n" + format_table(rows);
}

replay::Value parting_value(const Result<Parting>& parting) {
  if (!parting) {
    return replay::object_value("operation", {replay::as_value("unknown", parting.error())});
  }
  replay::Value within = replay::list_value("within", {});
  for (const Note& operation : parting->within)
    within.children.push_back(note_value("", operation));
  replay::Value value = replay::object_value(
      "operation", {note_value("left", parting->left), note_value("right", parting->right),
                    replay::as_value("differences", parting->differences), within});
  if (parting->last_same) value.children.push_back(note_value("last_same", *parting->last_same));
  return value;
}

}  // namespace qek::cli
