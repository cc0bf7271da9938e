// A link is opened before the host has said who the player is, and what its map is.

import { until } from "../until.js";
import { isJoining } from "./admin.js";

const PATIENCE_MS = 10_000;

export const untilJoined = () => until(() => !isJoining(), PATIENCE_MS);
