// Real nginx, in front of a server as docs/hosting.md says, or of a fleet as docs/fleet.md says.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { freePort, scratchFolder, sourceFolder, startProgram, until } from "./server.js";

function makeCertificate(folder) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=qek";
  const outputs = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync("openssl", `${request} ${outputs}`.split(" "), { cwd: folder, stdio: "pipe" });
  return fs.readFileSync(path.join(folder, "cert.pem"));
}

/** Gives the program with its `url`, which ends in /qek/, and `ca`, its certificate. */
export async function startNginx(serverPort) {
  const folder = scratchFolder();
  const ca = makeCertificate(folder);
  const port = await freePort();
  const manual = fs.readFileSync(path.join(sourceFolder, "docs/hosting.md"), "utf8");
  const locations = /```nginx\n([^`]*)```/.exec(manual)[1].replace(":8765", `:${serverPort}`);
  const nginx = await runNginx(
    folder,
    `server {
       listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
       ${locations}
     }`,
  );
  return Object.assign(nginx, { url: `https://127.0.0.1:${port}/qek/`, ca });
}

/** Gives the program with its `url` and `wsUrl`. */
export async function startRouter(serverPorts) {
  const port = await freePort();
  const servers = serverPorts.map((each) => `server 127.0.0.1:${each} max_fails=0;`);
  const nginx = await runNginx(
    scratchFolder(),
    `upstream qek_servers { ${servers.join(" ")} }
     server {
       listen 127.0.0.1:${port};
       include "${path.join(sourceFolder, "packaging/helm/qek/router.conf")}";
     }`,
  );
  return Object.assign(nginx, {
    url: `http://127.0.0.1:${port}/`,
    wsUrl: `ws://127.0.0.1:${port}/ws`,
  });
}

function runNginx(folder, http) {
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return runNginxWith(
    folder,
    `daemon off; pid nginx.pid; error_log stderr; events { worker_connections 4096; }
     http {
       access_log off;
       ${spools.map((name) => `${name}_temp_path ${name};`).join(" ")}
       ${http}
     }`,
  );
}

/** The configuration must keep its nginx.pid in the folder. */
export async function runNginxWith(folder, configuration) {
  fs.writeFileSync(path.join(folder, "nginx.conf"), configuration);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const args = ["-p", folder, "-c", "nginx.conf", "-g", "master_process off;"];
  const nginx = startProgram(["nginx", ...args], { env });
  await until(() => {
    if (nginx.code !== undefined) throw new Error(`nginx did not start: ${nginx.stderr}`);
    return fs.existsSync(path.join(folder, "nginx.pid"));
  });
  return nginx;
}
