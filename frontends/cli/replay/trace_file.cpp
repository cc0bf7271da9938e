#include "frontends/cli/replay/trace_file.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

#include "schemas/cmap.hpp"

namespace qek::cli {
namespace {

using replay::Value;

constexpr int kMostJsonDepth = 32;
constexpr size_t kTraceReadBytes = 1 << 16;
// Room for the largest world in hexadecimal.
constexpr size_t kMostTraceLineBytes = 3 * size_t{kMaxCmapBytes};

Value value_from_json(std::string name, const nlohmann::ordered_json& json, int depth) {
  if (json.is_boolean()) return replay::as_value(std::move(name), json.get<bool>());
  if (json.is_number_float()) return replay::as_value(std::move(name), json.get<float>());
  if (json.is_number()) return replay::as_value(std::move(name), json.get<int64_t>());
  if (json.is_string()) return replay::as_value(std::move(name), json.get<std::string>());
  Value value{.name = std::move(name), .kind = Value::Kind::null};
  if (json.is_null() || depth == kMostJsonDepth) return value;
  value.kind = json.is_object() ? Value::Kind::object : Value::Kind::list;
  for (auto item = json.begin(); item != json.end(); ++item) {
    value.children.push_back(value_from_json(json.is_object() ? item.key() : "", *item, depth + 1));
  }
  return value;
}

template <class Number>
std::optional<Number> parse_hex(std::string_view text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number, 16);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

Result<Node> world_from_hex(std::string_view text) {
  Bytes cmap;
  for (size_t at = 0; at < text.size(); at += 2) {
    const auto byte = parse_hex<uint8_t>(text.substr(at, 2));
    if (!byte) return fail("its cmap is not hexadecimal");
    cmap.push_back(*byte);
  }
  return decode_cmap(cmap);
}

class TraceTimeline final : public replay::Timeline {
 public:
  explicit TraceTimeline(replay::Source source) : source_(std::move(source)) {}

  Result<bool> advance() override {
    Result<std::string> text = read_line();
    if (!text) return fail(text.error());
    if (text->empty()) return false;
    const Result<> taken =
        parse_json(*text).and_then([&](Value line) { return take(std::move(line)); });
    if (!taken) return fail("line ", lines_, " of the trace: ", taken.error());
    return true;
  }

  uint32_t tick() const override { return *tick_; }
  uint32_t hash() const override { return hash_; }
  std::optional<Value> inputs() const override { return part("inputs"); }
  std::optional<Value> events() const override { return part("events"); }
  std::optional<Value> state() const override { return part("state"); }
  std::optional<Value> operations() const override { return part("operations"); }
  replay::PlayerFilter players() const override { return players_; }
  bool is_checksummed() const override { return false; }

 private:
  // The next that is not blank, or an empty one at the end.
  Result<std::string> read_line() {
    size_t searched = 0;
    while (true) {
      const size_t end = unread_.find('\n', searched);
      if (end != std::string::npos) {
        ++lines_;
        std::string line = unread_.substr(0, end);
        unread_.erase(0, end + 1);
        if (line.find_first_not_of(" \t\r") != std::string::npos) return line;
        searched = 0;
        continue;
      }
      searched = unread_.size();
      if (searched > kMostTraceLineBytes) return fail("line ", lines_ + 1, " is too long");
      Bytes more(kTraceReadBytes);
      const Result<size_t> count = source_(offset_, more);
      if (!count) return fail(count.error());
      if (*count == 0 && unread_.empty()) return "";
      offset_ += *count;
      unread_ += *count == 0 ? "\n" : text_of(more).substr(0, *count);
    }
  }

  std::optional<Value> part(std::string_view name) const {
    const Value* found = line_.find(name);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }

  Result<> take(Value line) {
    line_ = std::move(line);
    const std::optional<int64_t> tick = line_.integer("tick");
    const Value* hash_text = line_.find("hash");
    const auto hash = hash_text != nullptr ? parse_hex<uint64_t>(hash_text->text) : std::nullopt;
    if (!tick || *tick < 0 || *tick > UINT32_MAX || !hash || line_.find("state") == nullptr) {
      return fail("it lacks a tick, a hash or a state");
    }
    if (tick_ && *tick <= *tick_) return fail("tick ", *tick, " follows tick ", *tick_);
    tick_ = static_cast<uint32_t>(*tick);
    hash_ = replay::short_hash(*hash);
    players_.clear();
    if (const Value* players = line_.find("only_players")) {
      for (const Value& id : players->children) players_.push_back(static_cast<int>(id.bits));
    }
    return take_world(line_.find("cmap"));
  }

  Result<> take_world(const Value* cmap) {
    if (cmap != nullptr) {
      Result<Node> world = world_from_hex(cmap->text);
      if (!world) return fail(world.error());
      world_ = std::move(*world);
    }
    Value* map = line_.find("state")->find("map");
    Value* world = map != nullptr ? map->find("world") : nullptr;
    if (world != nullptr && *world == replay::as_value("world", world_)) world->world = world_;
    return {};
  }

  replay::Source source_;
  uint64_t offset_ = 0;
  std::string unread_;
  size_t lines_ = 0;

  std::optional<uint32_t> tick_;
  uint32_t hash_ = 0;
  Value line_;
  replay::PlayerFilter players_;
  Node world_;  // the last that a line carried
};

}  // namespace

Value cmap_value(const Node& world) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const uint8_t byte : encode_cmap(world)) hex += {kDigits[byte >> 4], kDigits[byte & 15]};
  return replay::as_value("cmap", hex);
}

bool looks_like_trace(const replay::Source& source) {
  Bytes start(2);
  return source(0, start) && text_of(start) == "{\"";
}

Result<std::unique_ptr<replay::Timeline>> open_trace(replay::Source source) {
  std::unique_ptr<replay::Timeline> trace = std::make_unique<TraceTimeline>(std::move(source));
  const Result<bool> found = trace->advance();
  if (!found) return fail(found.error());
  if (!*found) return fail("the trace is empty");
  return trace;
}

Result<Value> parse_json(std::string_view text) {
  const auto json = nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) return fail("it is not JSON");
  return value_from_json("", json, 0);
}

}  // namespace qek::cli
