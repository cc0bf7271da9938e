#include "frontends/cli/replay/verified_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "frontends/cli/replay/wording.hpp"
#include "replay/trace.hpp"

namespace qek::cli {
namespace {

using replay::as_value;

std::string format_short_hash(uint32_t hash) { return format_hash(hash).substr(8); }

// Those that an entity such as "player 3 rocket 120" belongs to.
void add_players_in(const replay::Differences& differences, replay::PlayerFilter& players) {
  constexpr std::string_view kPlayer = "player ";
  for (const replay::Difference& difference : differences) {
    if (!difference.entity.starts_with(kPlayer)) continue;
    const char* id = difference.entity.c_str() + kPlayer.size();
    players.push_back(static_cast<int>(std::strtol(id, nullptr, 10)));
  }
}

// Whose state is wrong, at the bad tick if the other build knows, or else at the next keyframe.
// It is empty if that is unknown, and then anyone may matter.
replay::PlayerFilter wrong_players(const VerifiedFile& file) {
  const replay::Mismatch& mismatch = *file.verdict.mismatch;
  const std::optional<SecondOpinion>& opinion = file.second_opinion;
  replay::PlayerFilter players;
  if (!opinion || opinion->compared_tick != mismatch.tick || opinion->differences.empty()) {
    add_players_in(mismatch.differences, players);
    return players;
  }
  add_players_in(opinion->differences, players);
  if (opinion->parting && *opinion->parting) {
    if (const auto actor = acting_player(**opinion->parting)) players.push_back(*actor);
  }
  return players;
}

// A command matters only if it is theirs, or moved a rocket that reached them. Other inputs are
// rare, and most can touch anyone.
std::vector<Input> inputs_that_matter(const replay::Mismatch& mismatch,
                                      const replay::PlayerFilter& wrong) {
  std::set<int> players(wrong.begin(), wrong.end());
  for (const Event& event : mismatch.events) {
    if (std::find(wrong.begin(), wrong.end(), subject_of(event)) == wrong.end()) continue;
    if (const auto* push = std::get_if<Pushed>(&event)) players.insert(push->by);
    if (const auto* hit = std::get_if<Damaged>(&event)) players.insert(hit->attacker);
  }
  std::vector<Input> inputs = mismatch.inputs;
  std::erase_if(inputs, [&](const Input& input) {
    const auto* act = std::get_if<Act>(&input);
    return act != nullptr && !wrong.empty() && !players.contains(act->player);
  });
  return inputs;
}

// `list` is what is left of so many.
std::string listed(const replay::Value& list, size_t all) {
  std::string text = concat("Its ", list.name);
  if (list.children.size() < all) {
    text += concat(" for the players that differ (--json has all ", all, ')');
  }
  text += list.children.empty() ? ": none\n" : ":\n";
  for (const replay::Value& item : list.children) {
    text += "  " + to_text(with_button_names(item)) + '\n';
  }
  return text;
}

std::string headline(const VerifiedFile& file) {
  const replay::Verdict& verdict = file.verdict;
  const char* unit = file.is_edit_log ? "edit" : "tick";
  if (verdict.mismatch) return concat("MISMATCH, first bad ", unit, ' ', verdict.mismatch->tick);
  if (!verdict.error.empty()) return "ERROR, " + verdict.error;
  std::string text = file.outcome() == Exit::fine ? "ok, " : "MISMATCH in the other build; here ";
  text += counted(verdict.ticks, unit);
  if (!file.is_edit_log) text += concat(" (", format_duration(verdict.ticks), ')');
  if (verdict.final_hash) text += ", final hash " + format_hash(*verdict.final_hash);
  return verdict.is_complete ? text : text + ", incomplete: the file was cut short";
}

std::string explain_bad_tick(const VerifiedFile& file) {
  const replay::Mismatch& mismatch = *file.verdict.mismatch;
  const replay::PlayerFilter wrong = wrong_players(file);
  replay::Value events = as_value("events", mismatch.events);
  filter_happenings(events, wrong);
  std::string text = concat(
      "It was recorded by ", printable(file.recorded_by, kMostCellBytes),
      ".\nThe recording's hash there is ", format_short_hash(mismatch.recorded_hash),
      ", and this build's is ", format_short_hash(mismatch.simulated_hash), ".\n",
      listed(as_value("inputs", inputs_that_matter(mismatch, wrong)), mismatch.inputs.size()),
      listed(events, mismatch.events.size()));
  if (!mismatch.keyframe_tick) return text + "The file ends before its next recorded state.\n";
  text += concat("At the nearest recorded state, tick ", *mismatch.keyframe_tick);
  if (mismatch.differences.empty()) return text + ", every field agrees again.\n";
  return text + ":\n" + format_differences(mismatch.differences, "recorded", "this build");
}

std::string explain_bad_edit(const std::optional<replay::LoggedEdit>& edit) {
  if (!edit) return "The log's base does not have its logged hash.\n";
  return concat("By ", in_quotes(edit->author), ", it should give the world hash ",
                format_hash(edit->world_hash), ":\n  ", to_text(as_value("", edit->change)), '\n');
}

std::string explain_second_opinion(const SecondOpinion& opinion) {
  std::string text = opinion.build + " verifies it.\n";
  if (opinion.first_bad_tick) {
    text = concat(opinion.build, " first goes wrong at ", *opinion.first_bad_tick, ".\n");
  }
  if (!opinion.compared_tick) return text;
  text += concat("At tick ", *opinion.compared_tick, ", the two builds ");
  if (opinion.differences.empty()) return text + "agree with each other on every field.\n";
  text += "differ:\n" + format_differences(opinion.differences, "this build", opinion.build);
  if (!opinion.parting) return text;
  return concat(text, format_parting(*opinion.parting, "this build", opinion.build),
                "This build is ", version_line(), ".\n", opinion.build, " is ",
                printable(opinion.version, kMostCellBytes), ".\n");
}

replay::Value second_opinion_value(const SecondOpinion& opinion) {
  replay::Value value = as_value("against", opinion);
  if (opinion.parting) {
    value.children.push_back(as_value("version", opinion.version));
    value.children.push_back(parting_value(*opinion.parting));
  }
  return value;
}

std::string details(const VerifiedFile& file) {
  const replay::Verdict& verdict = file.verdict;
  std::string text;
  if (verdict.mismatch) {
    text = file.is_edit_log ? explain_bad_edit(file.bad_edit) : explain_bad_tick(file);
    if (!verdict.error.empty()) text += "There is also an error: " + verdict.error + '\n';
  } else if (!verdict.error.empty() && verdict.ticks > 0) {
    text = concat("The ", counted(verdict.ticks, file.is_edit_log ? "edit" : "tick"),
                  " that could be read verified.\n");
  }
  return file.second_opinion ? text + explain_second_opinion(*file.second_opinion) : text;
}

std::string xml_text(std::string_view text) {
  const bool is_valid = is_utf8(text);
  std::string xml;
  for (const char letter : text) {
    const auto byte = static_cast<uint8_t>(letter);
    if (letter == '&' || letter == '<' || letter == '>' || letter == '"') {
      xml += concat("&#", byte, ';');
    } else {
      xml += (byte < ' ' && letter != '\n') || (byte > '~' && !is_valid) ? '?' : letter;
    }
  }
  return xml;
}

std::string junit_outcome(const VerifiedFile& file) {
  const std::string message = xml_text(headline(file));
  if (file.is_incomplete()) return concat(R"(<skipped message=")", message, R"("/>)");
  if (file.outcome() == Exit::fine) return concat("<system-out>", message, "</system-out>");
  const char* tag = file.outcome() == Exit::mismatch ? "failure" : "error";
  return concat('<', tag, R"( message=")", message, "\">", xml_text(details(file)), "</", tag, '>');
}

}  // namespace

Exit VerifiedFile::outcome() const {
  if (verdict.mismatch || (second_opinion && !second_opinion->is_ok)) return Exit::mismatch;
  return verdict.error.empty() ? Exit::fine : Exit::unusable;
}

std::string as_text(const VerifiedFile& file) {
  return concat(file.path, ": ", headline(file), '\n', details(file));
}

std::string as_json(const VerifiedFile& file) {
  const replay::Verdict& verdict = file.verdict;
  std::vector members{as_value("file", file.path), as_value("ok", file.outcome() == Exit::fine),
                      as_value("complete", verdict.is_complete), as_value("ticks", verdict.ticks),
                      as_value("final_hash", verdict.final_hash)};
  const auto add = [&](const char* name, const auto& value) {
    members.push_back(as_value(name, value));
  };
  if (file.is_edit_log) add("edits", verdict.ticks);
  if (!verdict.error.empty()) add("error", verdict.error);
  if (verdict.mismatch) add("first_bad_tick", verdict.mismatch->tick);
  if (verdict.mismatch && !file.is_edit_log) {
    add("recorded_by", file.recorded_by);
    add("inputs", verdict.mismatch->inputs);
    add("events", verdict.mismatch->events);
    add("keyframe_tick", verdict.mismatch->keyframe_tick);
    add("differences", verdict.mismatch->differences);
  }
  if (file.bad_edit) {
    add("author", file.bad_edit->author);
    add("change", file.bad_edit->change);
  }
  if (file.second_opinion) members.push_back(second_opinion_value(*file.second_opinion));
  return json_line(std::move(members));
}

std::string as_junit(std::span<const VerifiedFile> files) {
  const auto count = [&](Exit outcome) {
    return std::count_if(files.begin(), files.end(),
                         [&](const VerifiedFile& file) { return file.outcome() == outcome; });
  };
  const auto skipped =
      std::count_if(files.begin(), files.end(), std::mem_fn(&VerifiedFile::is_incomplete));
  std::string xml = concat(R"(<?xml version="1.0" encoding="UTF-8"?>)", "\n<testsuites>\n",
                           R"(  <testsuite name="qek replay verify" tests=")", files.size(),
                           R"(" failures=")", count(Exit::mismatch), R"(" errors=")",
                           count(Exit::unusable), R"(" skipped=")", skipped, "\">\n");
  for (const VerifiedFile& file : files) {
    xml += concat(R"(    <testcase classname="qek.replay" name=")", xml_text(file.path),
                  R"(" time=")", file.seconds, "\">");
    xml += junit_outcome(file) + "</testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace qek::cli
