#include "fuzz/conversation.hpp"

#include "fuzz/samples.hpp"
#include "schemas/console_commands.hpp"
#include "schemas/map_file.hpp"
#include "schemas/wire/protocol2.hpp"

namespace qek::fuzz {
namespace {

constexpr std::string_view kPartMark = "\xF7\xF6\xF5";

std::string sample_argument(const console::Argument& argument) {
  using console::ArgumentKind;
  switch (argument.kind) {
    case ArgumentKind::key: return "KeyG";
    case ArgumentKind::map: return "yard";
    case ArgumentKind::command: return "pos";
    case ArgumentKind::rule: return "gravity";
    case ArgumentKind::skill: return "hard";
    case ArgumentKind::player: return "2";
    case ArgumentKind::text: return std::string(kSamplePassword);
    default: return format_number(std::min(argument.max, std::max(argument.min, 64.0F)));
  }
}

std::vector<EditRequest> sample_requests() {
  const Box box{{64, 32, 64}, {96, 64, 96}};
  return {RegionEdit{EditOp::build, box},
          PushCorners{.box = box, .grid = 32, .columns = 3, .rise = -64},
          BuildRamp{box},
          Pull{box},
          Slide{box, {8, 0, 0}},
          PaintAll{box, 2},
          Paste{{16, 32, 144}, true, 1},
          Rotate{box},
          Mirror{box},
          AddSpawn{{{200, 32, 32}}},
          RemoveSpawn{{32, 32, 160}}};
}

}  // namespace

Bytes join_parts(const std::vector<Bytes>& parts) {
  Bytes joined;
  for (const Bytes& part : parts) {
    append_bytes(joined, part);
    append_bytes(joined, bytes_of(kPartMark));
  }
  return joined;
}

std::vector<ByteView> split_parts(ByteView input) {
  std::vector<ByteView> parts;
  for (size_t start = 0; start < input.size();) {
    const size_t end = std::min(text_of(input).find(kPartMark, start), input.size());
    if (end > start) parts.push_back(input.subspan(start, end - start));
    start = end + kPartMark.size();
  }
  return parts;
}

std::vector<Bytes> sample_added_packets() {
  const Savepoint in_flight{.body = {{100, 200, 100}, {0, 300, 0}},
                            .rockets = {{.origin = {100, 190, 100}, .direction = {0, -1, 0}}},
                            .run = {.phase = RunPhase::running, .splits = {500}}};
  std::vector<Bytes> packets;
  for (const wire::RacingToHost& packet : std::vector<wire::RacingToHost>{
           wire::Practise{1, in_flight}, wire::FetchRun{1}, wire::Watch{1}}) {
    packets.push_back(wire::protocol2::encode(packet));
  }
  for (const wire::PeopleToHost& packet :
       std::vector<wire::PeopleToHost>{wire::AskPeople{}, wire::AskAudit{},
                                       wire::AskAudit{"#3fa29c"}, wire::AskBlame{{64, 32, 64}}}) {
    packets.push_back(wire::protocol2::encode(packet));
  }
  return packets;
}

std::vector<std::string> sample_console_lines() {
  std::vector<std::string> lines;
  for (const console::CommandInfo& command : console::commands()) {
    std::string& line = lines.emplace_back(command.name);
    for (const auto& argument : command.arguments) line += " " + sample_argument(argument);
  }
  return lines;
}

std::vector<std::vector<wire::ToHost>> sample_conversations() {
  using namespace wire;
  const Extend extend{.token = "token", .name = "extended"};
  const Command fight{{49152, -4000}, button::kFire | button::kForward | button::kJump};
  const Bytes upload = encode_map_download({.spawns = {{{64, 16, 64}}}, .bots = 0});
  const RegionEdit build{EditOp::build, {{24, 32, 152}, {40, 64, 168}}};

  std::vector<std::vector<ToHost>> conversations{
      {Hello{"base"}, BaseInput{1, 1.5F, 0, kBaseKeyButtons}, Fire{0, -1}, EditRegion{build}},
      {Hello{"base"}, SaveMap{"copy"}, ListMaps{}, wire::LoadMap{"copy"}},
      {NewMap{}},
      {extend, Play{}, Commands{1, {fight, fight, fight}}, Ping{}, FetchMap{}, AskMapList{}},
      {extend, UploadPiece{"sent", static_cast<uint32_t>(upload.size()), 0, upload}},
  };
  for (const EditRequest& request : sample_requests()) {
    conversations.push_back({extend, Edit{1, 0, Copy{{{64, 32, 64}, {96, 64, 96}}}},
                             Edit{2, 0, request}, Edit{3, 0, Undo{}}, Edit{4, 0, Redo{}}});
  }
  for (const std::string& line : sample_console_lines()) {
    const auto call = console::parse(line);
    if (call && call->command->runs == console::Runs::client) continue;
    conversations.push_back({extend, Play{}, ConsoleLine{line}});
  }
  return conversations;
}

Bytes encode_sample(wire::ToHost packet, wire::Protocol protocol) {
  if (auto* extend = std::get_if<wire::Extend>(&packet)) {
    extend->protocol_version = static_cast<uint16_t>(protocol);
  }
  return protocol == wire::Protocol::v1 ? wire::encode(packet) : wire::protocol2::encode(packet);
}

}  // namespace qek::fuzz
