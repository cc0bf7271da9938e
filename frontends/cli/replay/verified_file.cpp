#include "frontends/cli/replay/verified_file.hpp"

#include <algorithm>

#include "frontends/cli/replay/wording.hpp"

namespace qek::cli {
namespace {

using replay::as_value;

std::string format_short_hash(uint32_t hash) { return format_hash(hash).substr(8); }

std::string listed(const replay::Value& list) {
  std::string text = concat("Its ", list.name, list.children.empty() ? ": none\n" : ":\n");
  for (const replay::Value& item : list.children) text += "  " + to_text(item) + '\n';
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

std::string explain_bad_tick(const replay::Mismatch& mismatch) {
  std::string text = concat(
      "The recording's hash there is ", format_short_hash(mismatch.recorded_hash),
      ", and this build's is ", format_short_hash(mismatch.simulated_hash), ".\n",
      listed(as_value("inputs", mismatch.inputs)), listed(as_value("events", mismatch.events)));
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
  return text + "differ:\n" + format_differences(opinion.differences, "this build", opinion.build);
}

std::string details(const VerifiedFile& file) {
  const replay::Verdict& verdict = file.verdict;
  std::string text;
  if (verdict.mismatch) {
    text = file.is_edit_log ? explain_bad_edit(file.bad_edit) : explain_bad_tick(*verdict.mismatch);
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
    add("inputs", verdict.mismatch->inputs);
    add("events", verdict.mismatch->events);
    add("keyframe_tick", verdict.mismatch->keyframe_tick);
    add("differences", verdict.mismatch->differences);
  }
  if (file.bad_edit) {
    add("author", file.bad_edit->author);
    add("change", file.bad_edit->change);
  }
  if (file.second_opinion) add("against", *file.second_opinion);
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
