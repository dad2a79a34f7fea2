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
  {
    entryPoints: [
      "index.html",
      "main.js",
      "seated.js",
      "styles/page.css",
      "styles/seated.css",
      "styles/welcome.css",
    ],
    inject: ["./main.js"], // into seated.js too, which makes all that the join screen needs one shared chunk
  },
  { entryPoints: ["table/index.html", "table/main.js", "table/table.css"] },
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
  chunkNames: "shared", // index.html loads it by this name
  publicPath: "/static", // page.css is served inside the page, whose address is another
  assetNames: "[name]",
  loader: { ".html": "copy", ".svg": "dataurl", ".woff2": "file" },
};
const outputFiles = pages.flatMap((page) => buildSync({ ...options, ...page }).outputFiles);

if (check) {
  const isWritten = ({ path, contents }) => existsSync(path) && readFileSync(path).equals(contents);
  const countFiles = () =>
    readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length;
  if (!outputFiles.every(isWritten) || countFiles() !== new Set(outputFiles.map(({ path }) => path)).size) {
    console.error("controller_web/dist is out of date; run npm run build");
    process.exit(1);
  }
}
