// The image and the Helm chart, as far as they can be tried without a cluster.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { gunzipSync } from "node:zlib";
import { BaseClient, EDIT, packet } from "../support/base_client.js";
import { runNginxWith } from "../support/nginx.js";
import { Postgres, skipWithoutPostgres } from "../support/postgres.js";
import { freePort, qek, scratchFolder, sourceFolder, startProgram } from "../support/server.js";
import { skipWithoutTool } from "../support/tools.js";
import { VERSION } from "../support/version.js";

const CHART = path.join(sourceFolder, "packaging/helm/qek");
const env = { ...process.env, PATH: `${sourceFolder}/.conda/bin:${process.env.PATH}:/usr/sbin` };
const run = (command, ...args) =>
  execFileSync(command, args, { env, encoding: "utf8", stdio: "pipe" });
const works = (command, ...args) => spawnSync(command, args, { env }).status === 0;
const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const render = (...args) => run("helm", "template", "site", CHART, ...args);
const skipWithoutHelm = skipWithoutTool(works("helm", "version"), "no helm");

/** Follows the archive's descriptors, checking each, and gives its configuration and its files. */
function unpackImage(archive) {
  const [layout, root] = [scratchFolder(), scratchFolder()];
  run("tar", "-xf", archive, "-C", layout);
  const read = (name) => fs.readFileSync(path.join(layout, name));
  const blob = ({ digest, size }) => {
    const bytes = read(`blobs/${digest.replace(":", "/")}`);
    assert.deepEqual([digestOf(bytes), bytes.length], [digest, size]);
    return bytes;
  };
  assert.deepEqual(JSON.parse(read("oci-layout")), { imageLayoutVersion: "1.0.0" });
  const [descriptor] = JSON.parse(read("index.json")).manifests;
  assert.equal(descriptor.annotations["org.opencontainers.image.ref.name"], VERSION);
  const manifest = JSON.parse(blob(descriptor));
  const { config, rootfs } = JSON.parse(blob(manifest.config));
  const layer = gunzipSync(blob(manifest.layers[0]));
  assert.deepEqual(rootfs.diff_ids, [digestOf(layer)]);
  execFileSync("tar", ["-xp", "-C", root], { input: layer });
  return { config, root };
}

/** The command that runs the image's program with nothing but its files, as far as we may. */
function inside({ config, root }) {
  const [program] = config.Entrypoint;
  const enter = [`--root=${root}`, `--wd=${config.WorkingDir}`];
  const [user, group] = config.User.split(":");
  for (const how of [[`--setuid=${user}`, `--setgid=${group}`], ["--user"]]) {
    const command = ["unshare", ...how, ...enter, program];
    if (works(...command, "--version")) return command;
  }
  const [loader] = run("find", root, "-name", "ld-linux*").split("\n");
  const libraries = run("find", root, "-name", "*.so*", "-printf", "%h:");
  return [loader, "--inhibit-cache", "--library-path", libraries, path.join(root, program)];
}

describe("the chart", { skip: skipWithoutHelm }, () => {
  it("passes helm lint, and holds the fleet, its autoscaler, the router and an Ingress", () => {
    run("helm", "lint", "--strict", CHART);
    const kinds = (text) => [...text.matchAll(/^kind: (\w+)/gm)].map((match) => match[1]).sort();
    const inner = ["ConfigMap", "Deployment", "Fleet", "FleetAutoscaler", "Service", "Service"];
    assert.deepEqual(kinds(render()), [...inner, "Ingress"].sort());
    assert.deepEqual(kinds(render("--set", "ingress.enabled=false")), inner);
    assert.match(render("--set", "secret=mine"), /name: "mine"\s+key: QEK_DATABASE_URL/);
    assert.match(render("--set", "ingress.tlsSecret=tls"), /secretName: "tls"/);
    assert.throws(() => render("--set", "secret="), /secret must name/);
    assert.throws(() => render("--set", "autoscaler.maxRooms=5"), /must be more than/);
  });

  it("has the release's version, and runs the image with that tag", () => {
    const versions = run("helm", "show", "chart", CHART).match(/(?<=^(appV|v)ersion: ).*/gm);
    assert.deepEqual(versions, [VERSION, VERSION]);
    assert.ok(render().includes(`image: "qek:${VERSION}"`));
  });
});

const skipOffLinux = process.platform !== "linux" && "an image is built on Linux";

describe("the image", { skip: skipOffLinux || skipWithoutPostgres || skipWithoutHelm }, () => {
  let postgres;
  before(async () => (postgres = await Postgres.create()));
  after(() => postgres.stop());

  it("plays with the chart's arguments, behind the chart's nginx", async (t) => {
    const folder = scratchFolder();
    const archive = path.join(folder, "image.tar");
    run(path.join(sourceFolder, "packaging/image.sh"), qek, folder, archive);
    const image = unpackImage(archive);
    assert.match(image.config.User, /^[1-9]\d*:[1-9]\d*$/);
    assert.match(render(), new RegExp(`runAsUser: ${image.config.User.split(":")[0]}\n`));

    // Only addresses, ports and folders are changed, so that all of it stays on loopback.
    const [port, routerPort, sidecarPort] = await Promise.all([0, 1, 2].map(freePort));
    const args = /args:\n((?: +- .*\n)+)/
      .exec(render("--set", "server.trustedProxies={127.0.0.1}"))[1]
      .replace(/\$\(POD_IP\)|0\.0\.0\.0/g, "127.0.0.1")
      .split("\n")
      .map((line) => line.replace(/^ *- |"/g, ""))
      .filter(Boolean);
    const command = inside(image);
    t.diagnostic(command.slice(0, 2).join(" "));
    const server = startProgram([...command, ...args, `--port=${port}`], {
      env: {
        QEK_DATABASE_URL: postgres.urlOf("postgres"),
        AGONES_SDK_HTTP_PORT: String(sidecarPort),
      },
      cwd: folder,
    });
    t.after(() => server.stop());
    await server.printed(/^Qek is at/m);
    const configuration = /nginx.conf: \|\n([^]*?)\n---/
      .exec(render())[1]
      .replaceAll("/tmp/", `${folder}/`)
      .replaceAll("site-servers:8765", `127.0.0.1:${port}`)
      .replace("listen 8080", `listen 127.0.0.1:${routerPort}`);
    const nginx = await runNginxWith(folder, configuration);
    t.after(() => nginx.stop());

    assert.match(await (await fetch(`http://127.0.0.1:${routerPort}/`)).text(), /<canvas/);
    const client = await BaseClient.join(`ws://127.0.0.1:${routerPort}/ws?room=den`);
    client.send(packet.edit(EDIT.build, [0, 512, 0], [8, 520, 8]));
    await client.until(() => client.maps === 2);
    await client.watch(30);
    assert.equal(await server.stop(), 0, server.stderr);
    const kinds = await postgres.query(
      postgres.urlOf("postgres"),
      "SELECT kind FROM files ORDER BY 1",
    );
    assert.deepEqual(kinds.flat(), ["log", "recording"]);
  });
});
