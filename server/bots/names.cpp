#include <array>

#include "server/bots/squad.hpp"

namespace qek::bots {

std::optional<Skill> find_skill(std::string_view name) {
  static_assert(kBotSkillNames[static_cast<size_t>(Skill::hard)] == "hard");
  for (size_t skill = 0; skill < kBotSkillNames.size(); ++skill) {
    if (name == kBotSkillNames[skill]) return Skill(skill);
  }
  return std::nullopt;
}

std::string_view bot_name(int index) {
  static constexpr std::array<std::string_view, 64> kNames{
      "Anvil",  "Bolt",   "Cinder", "Dynamo", "Ember",  "Flint",  "Gasket", "Hex",
      "Ingot",  "Jolt",   "Kiln",   "Lathe",  "Magnet", "Nickel", "Ohm",    "Piston",
      "Quartz", "Rivet",  "Solder", "Torque", "Umber",  "Valve",  "Widget", "Xenon",
      "Yoke",   "Zinc",   "Amp",    "Brass",  "Cog",    "Diode",  "Epoxy",  "Fuse",
      "Gimbal", "Hinge",  "Iron",   "Jig",    "Kelvin", "Lever",  "Mallet", "Neon",
      "Oxide",  "Pulley", "Quench", "Rotor",  "Spark",  "Tappet", "Uplink", "Volt",
      "Winch",  "Xylem",  "Yaw",    "Zener",  "Axle",   "Boiler", "Crank",  "Dowel",
      "Emery",  "Flux",   "Girder", "Hopper", "Idler",  "Joule",  "Knurl",  "Lumen"};
  return kNames[static_cast<size_t>(index) % kNames.size()];
}

}  // namespace qek::bots
