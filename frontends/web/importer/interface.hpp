#pragma once

#include <tuple>
#include <vector>

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"

// All that passes between the importer and its worker's script.
namespace qek::web::message {

struct ImportedMap {
  static constexpr const char* kTopic = "imported";
  std::string_view title;
  std::string summary;
  std::vector<std::string> left_out;
  std::vector<std::string> warnings;
  ByteView file;  // a .qekmap

  void json_fields(auto field) const {
    field("title", title);
    field("summary", summary);
    field("leftOut", left_out);
    field("warnings", warnings);
    field("file", file);
  }
};

struct RefusedImport {
  static constexpr const char* kTopic = "refused";
  std::string_view reason;
  void json_fields(auto field) const { field("reason", reason); }
};

}  // namespace qek::web::message

namespace qek::web::importing {

struct App {};

// Emits one of the two messages.
void import_file(App& app, const std::string& name, PassedBytes file);

// One number. It is lent, because a message would wait for the end of the import.
inline constexpr ViewTopic<int32_t> kPercentDone{"percent_done"};

inline constexpr std::tuple kCalls{Call<import_file>{"import_file", "name file"}};
inline constexpr std::tuple kViews{kPercentDone};
using Messages = std::tuple<message::ImportedMap, message::RefusedImport>;

}  // namespace qek::web::importing
