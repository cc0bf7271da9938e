// Every field of the state at the tick that shows, and that tick's inputs and events.

import { viewer } from "../core.js";
import { element, setText } from "../widgets/dom.js";
import { shown } from "./model.js";

/** While playing, the numbers change no faster than they can be read. */
const REFRESH_INTERVAL_MS = 250;

/** @typedef {string[]} Field An entity, a field's name and its value. */

const chooser = element("select", { ariaLabel: "What to inspect" });
const rows = element("tbody", { id: "viewer-fields" });
export const inspector = element(
  "aside",
  { id: "viewer-inspector", hidden: true },
  chooser,
  element("div", {}, element("table", {}, rows)),
);

let chosen = "match";
let followed = 0;
let refreshedTick = -1;
let refreshedAtMs = 0;
/** @type {Field[]} */
let fields = [];
/** @type {Field[]} Of the refresh before, to mark what has changed. */
let earlier = [];

export function toggleInspector() {
  inspector.hidden = !inspector.hidden;
  if (!inspector.hidden) refresh();
}

function refresh() {
  refreshedTick = shown.moment.tick;
  refreshedAtMs = performance.now();
  viewer.call("describe_state");
}

function showEntities() {
  const entities = [...new Set([...fields.map(([entity]) => entity), chosen])];
  const listed = [...chooser.options].map((option) => option.value);
  // Rebuilding the list would close it under the pointer.
  if (entities.join() !== listed.join() && document.activeElement !== chooser) {
    chooser.replaceChildren(...entities.map((entity) => element("option", {}, entity)));
  }
  chooser.value = chosen;
}

function showFields() {
  const isChosen = (/** @type {Field} */ [entity]) => entity === chosen;
  const before = new Map(earlier.filter(isChosen).map(([, field, value]) => [field, value]));
  const now = fields.filter(isChosen);
  while (rows.rows.length > now.length) rows.deleteRow(-1);
  while (rows.rows.length < now.length) rows.insertRow().append(element("th"), element("td"));
  for (const [index, [, field, value]] of now.entries()) {
    const row = rows.rows[index];
    setText(row.cells[0], field);
    setText(row.cells[1], value);
    row.classList.toggle("changed", before.has(field) && before.get(field) !== value);
  }
}

chooser.addEventListener("change", () => {
  chosen = chooser.value;
  chooser.blur();
  showFields();
});

viewer.on("recording", () => {
  [chosen, followed, refreshedTick, fields] = ["match", 0, -1, []];
});

viewer.on("moment", (moment) => {
  const hasNewPlayer = moment.followed !== 0 && moment.followed !== followed;
  followed = moment.followed;
  if (hasNewPlayer) chosen = `player ${followed}`;
  if (inspector.hidden) return;
  const isDue = !moment.isPlaying || performance.now() - refreshedAtMs > REFRESH_INTERVAL_MS;
  if (hasNewPlayer || (isDue && moment.tick !== refreshedTick)) refresh();
});

viewer.on("state", (state) => {
  /** @type {(entity: string, lines: string[]) => Field[]} */
  const numbered = (entity, lines) =>
    lines.length ? lines.map((line, at) => [entity, String(at), line]) : [[entity, "", "none"]];
  earlier = fields;
  fields = [
    ...numbered("inputs", state.inputs),
    ...numbered("events", state.events),
    ...state.fields,
  ];
  showEntities();
  showFields();
});
