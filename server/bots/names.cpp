#include <array>

#include "server/bots/squad.hpp"

namespace qek::bots {

std::optional<Skill> find_skill(std::string_view name) {
  if (name == "easy") return Skill::easy;
  if (name == "normal") return Skill::normal;
  if (name == "hard") return Skill::hard;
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
