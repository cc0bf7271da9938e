#include <gmock/gmock.h>

#include <set>

#include "maps/shipped.hpp"
#include "replay/replayer.hpp"
#include "replay/value.hpp"
#include "sim/hash.hpp"
#include "sim/world/query.hpp"
#include "sim/zones/medal.hpp"
#include "tests/support/files.hpp"
#include "tests/support/results.hpp"

namespace qek::replay {
namespace {

using test::value_of;

std::set<std::string> recordings_under(const std::string& folder) {
  std::set<std::string> paths;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(test::source_path(folder), no_folder)) {
    if (entry.path().extension() == kRecordingExtension) paths.insert(entry.path());
  }
  return paths;
}

// The recordings of the current simulation version.
const std::set<std::string>& corpus() {
  static const auto paths = recordings_under(concat("tests/corpus/v", kSimVersion));
  return paths;
}

Replayer open_recording(const std::string& path) {
  return value_of(file_source(path).and_then(Replayer::open));
}

template <class... Kinds>
void add_kinds(std::set<std::string>& names, const std::variant<Kinds...>* /*variant*/) {
  (names.emplace(Kinds::kName), ...);
}

std::string kind_of(const auto& variant) {
  return std::visit([](const auto& held) { return std::string(held.kName); }, variant);
}

bool is_on_slope(const Node& world, const Player& player) {
  const Node* below = leaf_at(world, IVec3(player.body.position) - IVec3(0, 16, 0)).node;
  return player.body.on_ground && below->type() == NodeType::deformed;
}

void note_coverage(const Replayer& replayer, std::set<std::string>& seen) {
  const State& state = replayer.state();
  seen.insert("map " + state.map_name);
  bool is_fight_on = false;
  for (const Player& player : state.players) {
    is_fight_on = is_fight_on || !player.rockets.empty();
    if (is_on_slope(state.map.world, player)) seen.insert("a player on a slope");
    if (player.is_editing()) seen.insert("an editor");
  }
  std::set<PlayerId> acted;
  for (const Input& input : replayer.inputs()) {
    seen.insert(kind_of(input));
    if (const auto* act = std::get_if<Act>(&input); act != nullptr) {
      if (!acted.insert(act->player).second) seen.insert("two commands in a tick");
    }
    const auto* edit = std::get_if<ChangeMap>(&input);
    if (edit == nullptr || !is_fight_on) continue;
    seen.insert(kind_of(edit->change));
    if (const auto* region = std::get_if<RegionEdit>(&edit->change)) {
      seen.emplace(name_of(region->op));
    }
  }
  for (const Zone& zone : state.map.zones) seen.emplace(name_of(zone.kind));
  seen.insert(concat("scale ", state.map.rules.scale));
  for (const Event& event : replayer.events()) {
    seen.insert(kind_of(event));
    if (const auto* moved = std::get_if<Teleported>(&event))
      seen.insert(concat("cause ", static_cast<int>(moved->cause)));
    if (const auto* marked = std::get_if<RunMarked>(&event))
      seen.insert(concat("mark ", static_cast<int>(marked->mark)));
  }
}

// Whether the recording would fail if `step` read the rule as `perturbed(rule)`. The true rules
// are put back before each hash, so it is only behaviour that can give the change away.
bool catches(const std::string& path, const RuleInfo& rule, const auto& perturbed) {
  RecordingReader reader = value_of(file_source(path).and_then(RecordingReader::open));
  State state = *reader.start();
  for (Chunk chunk; value_of(reader.next(chunk));) {
    for (const RecordedTick& tick : chunk.ticks) {
      const Rules rules = state.map.rules;
      const bool changes_map = std::any_of(tick.inputs.begin(), tick.inputs.end(), [](auto& input) {
        return std::holds_alternative<ChangeMap>(input) || std::holds_alternative<LoadMap>(input);
      });
      if (!changes_map) state.map.rules.*rule.member = perturbed(rules.*rule.member);
      state = step(std::move(state), tick.inputs).state;
      if (!changes_map) state.map.rules = rules;
      if (short_hash(hash_state(state)) != tick.hash) return true;
    }
  }
  return false;
}

bool corpus_catches(const RuleInfo& rule, const auto& perturbed) {
  return std::any_of(corpus().begin(), corpus().end(),
                     [&](const std::string& path) { return catches(path, rule, perturbed); });
}

TEST(Corpus, TheCurrentVersionHasAtLeastTwelveWholeRecordingsInUnderThreeMegabytes) {
  ASSERT_GE(corpus().size(), 12) << "`make corpus` records them";
  size_t bytes = 0;
  for (const std::string& path : corpus()) {
    bytes += std::filesystem::file_size(path);
    const Replayer replayer = open_recording(path);
    EXPECT_EQ(replayer.state().sim_version, kSimVersion) << path;
    EXPECT_TRUE(read_outline(replayer.reader()).is_complete) << path;
  }
  EXPECT_LT(bytes, 3'000'000);
}

TEST(Corpus, TheCurrentVersionHasWholeRecordingsOnRoughGround) {
  const auto paths = recordings_under(concat("tests/corpus/v", kSimVersion, "-rough"));
  ASSERT_GE(paths.size(), 40) << "`make corpus` records them";
  for (const std::string& path : paths) {
    const Replayer replayer = open_recording(path);
    EXPECT_EQ(replayer.state().sim_version, kSimVersion) << path;
    EXPECT_TRUE(read_outline(replayer.reader()).is_complete) << path;
  }
}

TEST(Corpus, AllOfItIsUnderFiveMegabytes) {
  size_t bytes = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(test::source_path("tests/corpus"))) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  EXPECT_LT(bytes, 5'000'000);
}

TEST(Corpus, CoversEveryKindOfInputEditAndEventAndEveryShippedMap) {
  std::set<std::string> wanted{"carve",
                               "build",
                               "paint",
                               "a player on a slope",
                               "an editor",
                               "two commands in a tick",
                               "recorded by serve"};
  for (const std::string_view kind : kZoneKindNames) wanted.emplace(kind);
  for (const float scale : kScales) wanted.insert(concat("scale ", scale));
  for (int cause = 0; cause <= static_cast<int>(TeleportCause::practice); ++cause)
    wanted.insert(concat("cause ", cause));
  for (int mark = 0; mark <= static_cast<int>(RunMark::early_finish); ++mark)
    wanted.insert(concat("mark ", mark));
  add_kinds(wanted, static_cast<Input*>(nullptr));
  add_kinds(wanted, static_cast<MapChange*>(nullptr));
  add_kinds(wanted, static_cast<Event*>(nullptr));
  for (const ShippedMap& map : shipped_maps()) wanted.insert(concat("map ", map.name));

  std::set<std::string> seen;
  for (const std::string& path : corpus()) {
    Replayer replayer = open_recording(path);
    seen.insert("recorded by " + replayer.reader().origin().source);
    while (value_of(replayer.advance())) note_coverage(replayer, seen);
  }
  std::erase_if(wanted, [&](const std::string& name) { return seen.contains(name); });
  EXPECT_THAT(wanted, testing::IsEmpty());
}

// Of every version: this is what fails if an old match comes to depend on a field that it lacks.
TEST(Corpus, ResumingFromAnyKeyframeGivesTheSameHashes) {
  for (const std::string& path : recordings_under("tests/corpus")) {
    Replayer from_start = open_recording(path);
    const uint32_t first_tick = from_start.state().tick;
    const Outline outline = read_outline(from_start.reader());
    std::vector<uint64_t> hashes{from_start.hash()};
    while (value_of(from_start.advance())) hashes.push_back(from_start.hash());

    for (const KeyframePlace& keyframe : outline.keyframes) {
      Replayer resumed = open_recording(path);
      value_of(resumed.seek(std::min(keyframe.tick + 1, outline.last_tick), outline));
      do {
        ASSERT_EQ(resumed.hash(), hashes[resumed.state().tick - first_tick]) << path;
      } while (value_of(resumed.advance()));
    }
  }
}

TEST(Corpus, FailsIfStepMisreadsAnyRuleByOnePercentOrOneTick) {
  ASSERT_FALSE(corpus_catches(kRules[0], [](float value) { return value; }));
  for (const RuleInfo& rule : kRules) {
    const auto is_time_of = [&](Medal medal) { return &rule == &kRules[rule_of(medal)]; };
    if (std::any_of(kMedals.begin(), kMedals.end(), is_time_of)) continue;  // step never reads them
    if (!rule.choices.empty()) {
      const auto another = [&](float value) {
        return rule.choices[value == rule.choices[0] ? 1 : 0];
      };
      EXPECT_TRUE(corpus_catches(rule, another)) << rule.name;
      continue;
    }
    const bool is_duration = std::string_view(rule.help).starts_with("seconds");
    for (const float sign : {1.0F, -1.0F}) {
      const auto perturbed = [&](float value) {
        return value + sign * (is_duration && value > 0 ? kTickSeconds : value / 100);
      };
      EXPECT_TRUE(corpus_catches(rule, perturbed)) << rule.name << (sign > 0 ? " up" : " down");
    }
  }
}

}  // namespace
}  // namespace qek::replay
