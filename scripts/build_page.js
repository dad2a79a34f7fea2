// Bundles controller_web/ into controller_web/dist/, which is committed so that installing needs no Node.
// Usage: npm run build. With --check it writes nothing, and fails if dist/ is out of date.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const source = fileURLToPath(new URL("../controller_web", import.meta.url));
const dist = join(source, "dist");
const check = process.argv.includes("--check");

if (!check) rmSync(dist, { recursive: true, force: true });
// Built apart, so that neither has to fetch a chunk for the little that they share.
const pages = [
  ["index.html", "main.js", "seated.js", "styles/page.css", "styles/seated.css", "styles/welcome.css"],
  ["table/index.html", "table/main.js", "table/table.css"],
];
const options = {
  absWorkingDir: source,
  outbase: source,
  outdir: dist,
  write: !check,
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: ["safari15", "chrome94", "firefox92"],
  splitting: true,
  chunkNames: "shared", // what main.js and seated.js both import; index.html loads it by this name
  assetNames: "[name]",
  loader: { ".html": "copy", ".svg": "dataurl", ".woff2": "file" },
  alias: {
    "htm/preact/standalone": "./html.js",
    "htm/preact": "../node_modules/htm/preact/standalone.module.js", // which has Preact and its hooks inside
    // Its makers' own minified build is smaller than what esbuild makes of its modules.
    "socket.io-client": "../node_modules/socket.io-client/dist/socket.io.esm.min.js",
  },
};
const outputFiles = pages.flatMap((entryPoints) => buildSync({ ...options, entryPoints }).outputFiles);

if (check) {
  const isWritten = ({ path, contents }) => existsSync(path) && readFileSync(path).equals(contents);
  const countFiles = () =>
    readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length;
  if (!outputFiles.every(isWritten) || countFiles() !== new Set(outputFiles.map(({ path }) => path)).size) {
    console.error("controller_web/dist is out of date; run npm run build");
    process.exit(1);
  }
}
