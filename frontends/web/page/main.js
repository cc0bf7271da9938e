import * as core from "./core.js";

await core.load();
