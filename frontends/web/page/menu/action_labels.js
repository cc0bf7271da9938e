// What the Controls tab calls each action of frontends/client/input/actions.hpp.

/** @type {Record<string, string>} Any other is called by its name. */
const LABELS = {
  restart: "Restart a run",
  sprint: "Fly fast",
  export_stl: "Download STL",
  load_position: "Back to position",
  previous_checkpoint: "Last checkpoint",
  take_over: "Take over a ghost",
  watch: "Watch a racer",
  try_here: "Try from here",
  check_course: "Check the course",
  drag_selection: "Drag a selection",
  wheel_away: "Push",
  wheel_back: "Pull",
  select: "Hold to select",
  corner: "Hold for a corner",
  edge: "Hold for an edge",
  grid: "Hold for the grid",
  material: "Hold for the material",
  spawn: "Spawn point",
  erase: "Delete",
  upturn: "Upside down",
};

/** @param {string} action */
export function actionLabel(action) {
  return LABELS[action] ?? action[0].toUpperCase() + action.slice(1).replaceAll("_", " ");
}
