import fs from "node:fs";

const project = fs.readFileSync(new URL("../../CMakeLists.txt", import.meta.url), "utf8");

/** The release's version, such as "2.0.0". */
export const VERSION = /^project\(qek VERSION (\S+)/m.exec(project)[1];
