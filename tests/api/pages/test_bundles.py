"""Modules and style sheets joined into one file. Node runs the bundles, as a judge of what they mean."""

import json
import re
import subprocess

import pytest

from app.api.frontend.assets import BUNDLER, FILES, is_module
from app.api.frontend.bundles import BundleError, Bundler
from tests.support.servers import ROOT


def bundler(sources):
    return Bundler({name: source.encode() for name, source in sources.items()})


def node(folder, files, code):
    for name, text in (files | {"package.json": '{"type": "module"}', "main.js": code}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    done = subprocess.run(["node", "main.js"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


# A module's syntax tree without its imports and exports, and the same of its function in its bundle.
TREES = """
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
const { parse } = createRequire(PACKAGE)("acorn");
const options = { ecmaVersion: "latest", sourceType: "module" };
const body = (path) => parse(readFileSync(path, "utf8"), options).body;
const calls = (node, name) => node?.type === "CallExpression" && node.callee.name === name;
function plain(key, value) {
  if (value?.type === "ImportExpression" || calls(value, "$import")) return "import";
  if (value?.object?.type === "MetaProperty" || calls(value, "$url")) return "url";
  return key === "start" || key === "end" || typeof value === "bigint" ? undefined : value;
}
console.log(JSON.stringify(MODULES.filter((name) => {
  const source = body(`source/${name}`);
  const rest = source.flatMap((node) => (/^(Im|Ex)port/.test(node.type) ? node.declaration ?? [] : node));
  const imports = source.filter((node) => node.type === "ImportDeclaration").length;
  const defined = body(`bundled/${name}`).findLast((node) => calls(node.expression, "$define"));
  const bundled = defined.expression.arguments[1].body.body.slice(imports, -1);
  return JSON.stringify(rest, plain) === JSON.stringify(bundled, plain);
})));
"""


def test_every_file_can_be_bundled_and_each_module_keeps_its_syntax_tree(tmp_path):
    assert BUNDLER.style_sheet(name for name in FILES if name.endswith(".css"))
    modules = list(filter(is_module, FILES))
    scripts = {name: BUNDLER.script(name) for name in modules}
    late = {name for script in scripts.values() for name in re.findall(r'\$import\("([^"]+)",', script)}
    assert "js/replay/replay.js" in late <= set(modules)

    files = {f"source/{name}": FILES[name].decode() for name in modules}
    files |= {f"bundled/{name}": script for name, script in scripts.items()}
    code = TREES.replace("MODULES", json.dumps(modules))
    assert node(tmp_path, files, code.replace("PACKAGE", json.dumps(str(ROOT / "package.json")))) == modules


SOURCES = {
    "js/log.js": '/** Shared. */\nexport const log = ["log"];\nexport const here = import.meta.url;\n',
    "js/effect.js": 'import { log } from "./log.js";\n\nlog.push(await Promise.resolve("effect"));\n',
    "js/deep/late.js": """import * as shared from "../log.js";
import "../effect.js";

export { log as sameLog } from "../log.js";

shared.log.push("late");
const text = [
  `a ,  ${shared ? `// b ${{ c: "/*" }.c}  ` : ""}*/
  import "./nothing.js"; \\` ${8 / 2 / (1 + 1)}`,
  'x , "y" //'.split(/ , ["/`]/), // Not ` a template.
];

export { text as words };
""",
    "js/page.js": """import "./effect.js";
import {
  here,
  log as entries,
} from "./log.js";

// import "./nothing.js";
entries.push(/** @type {import("./types.js").Name} */ ("page"));

export async function run() {
  const { sameLog, words } = await import("./deep/late.js");
  return [entries, sameLog === entries, words, here.split("/").slice(-2)];
}
""",
}


def test_a_bundle_does_what_its_modules_do_and_evaluates_each_once(tmp_path):
    code = """const { run } = await import("./js/page.js");
    const first = await run();
    console.log(JSON.stringify([first, (await import("./js/log.js")).log === first[0], await run()]));"""
    bundles = bundler(SOURCES)
    files = {name: bundles.script(name) for name in SOURCES}
    files["js/deep/late.js"] = bundles.script("js/deep/late.js", after="js/page.js")
    assert '$define("js/log.js"' not in files["js/deep/late.js"]
    native = node(tmp_path / "native", SOURCES, code)
    assert native[0][0] == ["log", "effect", "page", "late"]
    assert node(tmp_path / "bundled", files, code) == native


@pytest.mark.parametrize(
    "source",
    [
        "export default 1;",
        "export let count = 0;",
        "let count = 0;\nexport { count };",
        "export const { a, b } = {};",
        'export * from "./b.js";',
        'import b from "./b.js";',
        'import { b } from "library";',
        'import "./missing.js";',
        'import "./a.js";',
        "await import(`./${name}.js`);",
        'import.meta.resolve("./b.js");',
    ],
)
def test_syntax_that_would_change_its_meaning_is_refused(source):
    with pytest.raises(BundleError, match=r"js/a\.js"):
        bundler({"js/a.js": source, "js/b.js": ""}).script("js/a.js")


def test_style_sheets_follow_their_imports_and_name_no_other_file():
    sheets = {"a.css": '/* A. */\n@import url("b.css");\na {\n  top: 0;\n}\n', "b.css": "b {}\n"}
    assert bundler(sheets).style_sheet(["a.css", "b.css"]) == "b {}\n\na {\ntop: 0;\n}\n"
    with pytest.raises(BundleError, match=r"a\.css"):
        bundler({"a.css": 'a { background: url("a.png"); }'}).style_sheet(["a.css"])
