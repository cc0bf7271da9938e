// The player's role, which decides only what is offered. The host decides what is done.

import { heard } from "../net/heard.js";

/** As in wire::Role, each may do all that those before it may. */
const ROLES = /** @type {const} */ (["player", "builder", "moderator", "owner"]);

/** @type {(least: (typeof ROLES)[number], role?: (typeof ROLES)[number]) => boolean} */
export const hasRole = (least, role = heard.standing?.role ?? "player") =>
  ROLES.indexOf(role) >= ROLES.indexOf(least);
