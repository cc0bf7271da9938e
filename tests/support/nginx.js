// Real nginx with TLS in front of a server, set up as docs/hosting.md says.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { scratchFolder, sourceFolder, startProgram, until } from "./server.js";

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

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
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  fs.writeFileSync(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http {
       access_log off;
       ${spools.map((name) => `${name}_temp_path ${name};`).join(" ")}
       server {
         listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
         ${locations}
       }
     }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = startProgram(["nginx", "-p", folder, "-c", "nginx.conf"], { env });
  await until(() => {
    if (nginx.code !== undefined) throw new Error(`nginx did not start: ${nginx.stderr}`);
    return fs.existsSync(path.join(folder, "nginx.pid"));
  });
  return Object.assign(nginx, { url: `https://127.0.0.1:${port}/qek/`, ca });
}
