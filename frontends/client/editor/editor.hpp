#pragma once

#include <bitset>
#include <string>
#include <utility>
#include <vector>

#include "frontends/client/editor/corner_pick.hpp"
#include "frontends/client/editor/paster.hpp"
#include "frontends/client/editor/selection.hpp"
#include "frontends/client/editor/zone_tool.hpp"
#include "frontends/client/input/actions.hpp"
#include "schemas/result.hpp"

namespace qek::client {

// What the editor looks at. The map and the workbench include requests that are still pending.
struct EditorContext {
  const Map& map;
  const Workbench& workbench;
  Vec3 eye{0};
  Aim aim;

  Ray ray() const { return {eye, view_dir(aim)}; }
};

// What the editor is in the middle of, which decides the keys that are worth showing.
enum class EditMode : uint8_t { pointing, selecting, selected, pasting, zone, aimed_zone, sign };

// Keys and mouse in; requests, an overlay and messages out. It changes no map itself.
class Editor {
 public:
  bool is_open() const { return is_open_; }
  // Only what is pressed from now on counts, since E sits beside W and gets hit in mid-fight.
  void set_open(bool open);

  int grid() const { return grid_; }
  void set_grid(int size);  // a power of two, from kCellSize to kMaxGrid
  uint8_t material() const { return material_; }
  void set_material(int material);  // wraps round the palette

  // These ignore an action that is not one of the editor's tools.
  void press(Action key, const EditorContext& context);
  void release(Action key, const EditorContext& context);
  // For when releases will not be heard. A drag ends without an edit.
  void let_go();
  // Call once a frame.
  void follow(const EditorContext& context);

  // As of the last `follow`. Nothing for the sky.
  const std::optional<Pointer>& pointer() const { return pointer_; }
  // The free position nearest to the crosshair.
  std::optional<Vec3> standing_place(const Map& map);

  // Rewords the chosen sign, or puts one up where the crosshair was last.
  Result<EditRequest> write_sign(const Map& map, std::string_view typed);

  std::vector<EditRequest> take_requests() { return std::exchange(requests_, {}); }
  std::string take_message() { return std::exchange(message_, {}); }

  EditMode mode() const;
  // The drag, the paste, the chosen zone or else the selection.
  std::optional<Mark> focus() const;
  const std::optional<Zone>& chosen_zone() const { return zone_tool_.chosen(); }
  void fill_overlay(const Map& map, EditorOverlay& overlay) const;

 private:
  struct Stroke {
    MarkKind kind = MarkKind::build;
    Action button = Action::build;
    Drag drag;
    int depth = 0;  // of a selection: how many notches outward
  };

  bool holds(Action key) const { return held_[index_of(key)]; }
  // Holding it changed what the mouse did, so its release does nothing.
  bool uses(Action key);

  // Of one of the slide keys, for a view along `yaw`.
  static Face slide_direction(Action key, uint16_t yaw);

  void act(Action key, const EditorContext& context);
  void act_on_selection(Action key, const EditorContext& context);
  void click(Action button);
  void turn_wheel(bool away, const EditorContext& context);
  void finish_stroke();
  Selection selection_of(const Stroke& stroke) const;
  Box box_of(const Stroke& stroke) const;

  void cancel();
  void step_grid(bool coarser);
  void rotate(int quarter_turns);
  void paste(const EditorContext& context);
  void set_paste_down();
  void toggle_spawn(const EditorContext& context);
  bool has_selection();

  void make_or_choose_zone(const EditorContext& context);
  bool act_on_zone(Action key, const EditorContext& context);  // false if the key has its usual job
  std::optional<Vec3> sign_place(const Map& map) const;

  bool is_open_ = false;
  int grid_ = 8;
  uint8_t material_ = 0;

  std::bitset<kActions.size()> held_;
  std::bitset<kActions.size()> used_;
  Collider collider_;
  std::optional<Pointer> pointer_;
  std::optional<SpawnPoint> pointed_spawn_;
  std::optional<size_t> pointed_zone_;
  ZoneTool zone_tool_;
  float scale_ = 1;
  std::optional<Stroke> stroke_;
  std::optional<Selection> selection_;
  std::optional<CornerPick> corner_pick_;
  std::optional<Paster> paster_;

  std::vector<EditRequest> requests_;
  std::string message_;
};

}  // namespace qek::client
