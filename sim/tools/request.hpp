#pragma once

#include <string_view>
#include <variant>

#include "sim/map.hpp"

// Everything that an editor can ask of the host. A Workbench turns each into one MapChange.
// A box is clamped to the world and grown to whole cells, as in a RegionEdit.
namespace qek {

// Moves corners of the top or bottom layer of grid cubes in `box` up or down, to make slopes.
struct PushCorners {
  static constexpr std::string_view kName = "push_corners";
  Box box;
  uint16_t grid = kCellSize;
  bool top = true;
  // A bit for each of the box's columns (see sim/world/shape.hpp). Two neighbours move the whole
  // edge between them, and more move the whole face.
  uint8_t columns = 0;
  int16_t rise = 0;      // in 128ths of the grid
  uint8_t material = 0;  // for what is drawn out of an empty cube

  bool operator==(const PushCorners&) const = default;
  static void list_fields(auto&& field) {
    field("box", &PushCorners::box);
    field("grid", &PushCorners::grid);
    field("top", &PushCorners::top);
    field("columns", &PushCorners::columns);
    field("rise", &PushCorners::rise);
    field("material", &PushCorners::material);
  }
};

// Replaces the box with one ramp that climbs from its bottom to its top.
struct BuildRamp {
  static constexpr std::string_view kName = "ramp";
  Box box;
  Face uphill = Face::pos_x;
  uint8_t material = 0;

  bool operator==(const BuildRamp&) const = default;
  static void list_fields(auto&& field) {
    field("box", &BuildRamp::box);
    field("uphill", &BuildRamp::uphill);
    field("material", &BuildRamp::material);
  }
};

// Pulls a face outward, by repeating the geometry in `layer` just beyond it. A push is a carve.
struct Pull {
  static constexpr std::string_view kName = "pull";
  Box layer;
  Face face = Face::pos_y;

  bool operator==(const Pull&) const = default;
  static void list_fields(auto&& field) {
    field("layer", &Pull::layer);
    field("face", &Pull::face);
  }
};

// Lifts the geometry out of the box, and sets it down `offset` away.
struct Slide {
  static constexpr std::string_view kName = "slide";
  Box box;
  IVec3 offset{0};

  bool operator==(const Slide&) const = default;
  static void list_fields(auto&& field) {
    field("box", &Slide::box);
    field("offset", &Slide::offset);
  }
};

// Paints all six faces of what is in the box.
struct PaintAll {
  static constexpr std::string_view kName = "paint_all";
  Box box;
  uint8_t material = 0;

  bool operator==(const PaintAll&) const = default;
  static void list_fields(auto&& field) {
    field("box", &PaintAll::box);
    field("material", &PaintAll::material);
  }
};

struct Copy {
  static constexpr std::string_view kName = "copy";
  Box box;

  bool operator==(const Copy&) const = default;
  static void list_fields(auto&& field) { field("box", &Copy::box); }
};

// Replaces a box with the clipboard, air included. Whatever falls outside the world is left out.
struct Paste {
  static constexpr std::string_view kName = "paste";
  IVec3 min{0};
  bool mirrored = false;  // along X, before turning
  uint8_t quarter_turns = 0;

  bool operator==(const Paste&) const = default;
  static void list_fields(auto&& field) {
    field("min", &Paste::min);
    field("mirrored", &Paste::mirrored);
    field("quarter_turns", &Paste::quarter_turns);
  }
};

// Turns the contents about Y, clockwise from above. The box must be square from above, so that
// nothing is lost.
struct Rotate {
  static constexpr std::string_view kName = "rotate";
  Box box;
  uint8_t quarter_turns = 1;

  bool operator==(const Rotate&) const = default;
  static void list_fields(auto&& field) {
    field("box", &Rotate::box);
    field("quarter_turns", &Rotate::quarter_turns);
  }
};

struct Mirror {
  static constexpr std::string_view kName = "mirror";
  Box box;
  uint8_t axis = 0;

  bool operator==(const Mirror&) const = default;
  static void list_fields(auto&& field) {
    field("box", &Mirror::box);
    field("axis", &Mirror::axis);
  }
};

struct Undo {
  static constexpr std::string_view kName = "undo";

  bool operator==(const Undo&) const = default;
  static void list_fields(auto&& /*field*/) {}
};

struct Redo {
  static constexpr std::string_view kName = "redo";

  bool operator==(const Redo&) const = default;
  static void list_fields(auto&& /*field*/) {}
};

// Takes the place of any spawn point at the same position.
struct AddSpawn {
  static constexpr std::string_view kName = "add_spawn";
  SpawnPoint spawn;

  bool operator==(const AddSpawn&) const = default;
  static void list_fields(auto&& field) { field("spawn", &AddSpawn::spawn); }
};

// By position and not by index, which someone else's edit could shift.
struct RemoveSpawn {
  static constexpr std::string_view kName = "remove_spawn";
  Vec3 position{0};

  bool operator==(const RemoveSpawn&) const = default;
  static void list_fields(auto&& field) { field("position", &RemoveSpawn::position); }
};

// It goes last, which matters for a checkpoint.
struct AddZone {
  static constexpr std::string_view kName = "add_zone";
  Zone zone;

  bool operator==(const AddZone&) const = default;
  static void list_fields(auto&& field) { field("zone", &AddZone::zone); }
};

// These name a zone by its value, for the same reason.
struct ReplaceZone {
  static constexpr std::string_view kName = "replace_zone";
  Zone zone;
  Zone with;

  bool operator==(const ReplaceZone&) const = default;
  static void list_fields(auto&& field) {
    field("zone", &ReplaceZone::zone);
    field("with", &ReplaceZone::with);
  }
};

struct RemoveZone {
  static constexpr std::string_view kName = "remove_zone";
  Zone zone;

  bool operator==(const RemoveZone&) const = default;
  static void list_fields(auto&& field) { field("zone", &RemoveZone::zone); }
};

// Packets know a request by its index here, so new ones go at the end.
using EditRequest =
    std::variant<RegionEdit, PushCorners, BuildRamp, Pull, Slide, PaintAll, Copy, Paste, Rotate,
                 Mirror, Undo, Redo, AddSpawn, RemoveSpawn, AddZone, ReplaceZone, RemoveZone>;

}  // namespace qek
