// The ways to download and upload a map.

import * as core from "../core.js";
import * as files from "../files.js";
import { extras } from "../loading/later.js";
import { mayChange } from "../menu/admin.js";
import { byId, element, setText } from "../widgets/dom.js";

const MAX_MAP_MEBIBYTES = 33;
const MAX_IMPORT_MEBIBYTES = 128;

const upload = element("p", { id: "upload", className: "banner", hidden: true });
byId("notices").before(upload);

core.on("upload", ({ percent }) => {
  upload.hidden = percent === undefined;
  setText(upload, `Uploading the map… ${percent ?? 100}%`);
});

files.accept([".qekmap", ".cmap", ".edits"], MAX_MAP_MEBIBYTES, (name, content) => {
  if (mayChange("upload a map")) core.call("upload_map", name, content);
});

files.accept([".ogz", ".vox"], MAX_IMPORT_MEBIBYTES, async (name, content) => {
  if (mayChange("upload a map")) (await extras())?.importMap(name, content);
});

const onclick = () => core.call("console_run", "download");
byId("match-actions").append(element("button", { onclick }, "Download map"));
