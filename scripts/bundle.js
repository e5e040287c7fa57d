/**
 * Builds the scripts and style sheets that the templates name into app/static/built.
 * With `--check` it writes nothing, and fails if that folder is out of date.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const TEMPLATES = fileURLToPath(new URL("../app/templates", import.meta.url));
const STATIC = fileURLToPath(new URL("../app/static", import.meta.url));
const BUILT = join(STATIC, "built");

/** Maps the files with one of these endings, by their path below the folder, to their text. */
function readFolder(folder, ending) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  const wanted = paths.filter((path) => ending.test(path)).sort();
  return new Map(
    wanted.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

/** Lists, for each call of a function in the text, the scripts and style sheets among its arguments. */
function calls(name, text) {
  const found = text.match(new RegExp(String.raw`\b${name}\([^)]*\)`, "g")) ?? [];
  return found.map((call) => call.match(/\b(js|css)\/[\w/-]+\.\1/g)).filter(Boolean);
}

function build(contents, loader) {
  return buildSync({
    stdin: { contents, loader, resolveDir: STATIC },
    target: ["ios16.0", "firefox115", "chrome112"],
    format: "esm",
    charset: "utf8",
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;
}

const templates = readFolder(TEMPLATES, /\.html$/);

/** Returns a template's text, followed by that of its parents, less the blocks that it leaves empty. */
function withParents(text) {
  const parent = text.match(/{% extends "(.+?)"/)?.[1];
  if (!parent) return text;
  const isEmptied = (name) => text.includes(`{% block ${name} %}{% endblock %}`);
  const blocks = /{% block (\w+) %}.*?{% endblock %}/g;
  return (
    text + withParents(templates.get(parent)).replace(blocks, (all, name) => (isEmptied(name) ? "" : all))
  );
}

/**
 * A page loads one bundle, so that no module is evaluated twice. The bundle runs only the modules that the
 * page names. Bundles are not split, because each further request costs a slow line a round trip.
 */
function buildBundles() {
  const bundles = new Map();
  for (const page of [...templates.values()].map(withParents)) {
    const name = `js/${page.match(/{% set bundle = "(\w+)"/)?.[1] ?? "site"}.js`;
    bundles.set(name, [...(bundles.get(name) ?? []), ...calls("module", page).flat()]);
  }
  return [...bundles].map(([name, modules]) => {
    const loaders = [...new Set(modules)].sort().map((path) => `"${path}": () => import("./${path}")`);
    const entry = `const loaders = { ${loaders} };
      for (const { content } of document.querySelectorAll("meta[name=module]")) loaders[content]();`;
    return [name, build(entry, "js")];
  });
}

/** A script that a template loads by its address shares no module with the page's bundle. */
function buildLoneScripts() {
  const paths = calls("static", [...templates.values()].join("")).flat();
  return paths.map((path) => [path, build(`import "./${path}";`, "js")]);
}

/** The style sheets of one call become one file, named as `style_sheet_name` in assets.py expects. */
function buildStyleSheets() {
  const code = [...templates.values(), ...readFolder(join(STATIC, "js"), /\.js$/).values()].join("");
  return calls("(styles|loadStyles)", code).map(([first, ...rest]) => [
    `${[first.replace(/\.css$/, ""), ...rest.map((path) => basename(path, ".css"))].join("+")}.css`,
    build([first, ...rest].map((path) => `@import "./${path}";`).join(""), "css"),
  ]);
}

const files = new Map([...buildBundles(), ...buildLoneScripts(), ...buildStyleSheets()]);

if (process.argv.includes("--check")) {
  const present = readFolder(BUILT, /\.(js|css)$/);
  if (present.size !== files.size || [...files].some(([path, text]) => present.get(path) !== text)) {
    console.error("app/static/built is out of date. Run `node scripts/bundle.js`, and commit the result.");
    process.exitCode = 1;
  }
} else {
  rmSync(BUILT, { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(BUILT, path)), { recursive: true });
    writeFileSync(join(BUILT, path), text);
  }
}
