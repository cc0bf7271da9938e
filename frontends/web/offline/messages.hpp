#pragma once

#include <string>
#include <string_view>

#include "schemas/bytes.hpp"

// What the offline host tells the page, by way of its worker's script.
namespace qek::web::message {

struct Packet {
  static constexpr const char* kTopic = "packet";
  ByteView bytes;
  void json_fields(auto field) const { field("bytes", bytes); }
};

// The host has dropped its client, as `kick` does.
struct Closed {
  static constexpr const char* kTopic = "closed";
  std::string_view reason;
  void json_fields(auto field) const { field("reason", reason); }
};

// For the browser to keep.
struct ChangedMap {
  static constexpr const char* kTopic = "changed_map";
  std::string_view name;
  ByteView file;

  void json_fields(auto field) const {
    field("name", name);
    field("file", file);
  }
};

// For the browser to keep, or with no file, to forget.
struct ChangedRecord {
  static constexpr const char* kTopic = "changed_record";
  std::string id;
  ByteView file;

  void json_fields(auto field) const {
    field("id", id);
    field("file", file);
  }
};

// To one of the calls in questions.hpp, which says what it holds.
struct Answer {
  static constexpr const char* kTopic = "answer";
  std::string_view text;
  ByteView content;
  std::string_view refusal;  // empty if there is an answer

  void json_fields(auto field) const {
    field("text", text);
    field("content", content);
    field("refusal", refusal);
  }
};

// For the next visit to start on.
struct CurrentMap {
  static constexpr const char* kTopic = "current_map";
  std::string_view name;
  void json_fields(auto field) const { field("name", name); }
};

// A map that the browser kept is damaged, or from a newer Qek.
struct UnreadableMap {
  static constexpr const char* kTopic = "unreadable_map";
  std::string_view name;
  std::string_view text;  // for the player

  void json_fields(auto field) const {
    field("name", name);
    field("text", text);
  }
};

struct SavedRecording {
  static constexpr const char* kTopic = "recording";
  std::string_view name;
  ByteView content;

  void json_fields(auto field) const {
    field("name", name);
    field("content", content);
  }
};

struct StlFile {
  static constexpr const char* kTopic = "stl";
  ByteView content;
  std::string_view refusal;  // empty if there is a file

  void json_fields(auto field) const {
    field("content", content);
    field("refusal", refusal);
  }
};

}  // namespace qek::web::message
