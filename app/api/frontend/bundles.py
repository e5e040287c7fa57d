"""Joins modules, or style sheets, into one file, so that a page needs few requests.

The address of a module answers with that module and all that it imports. Each becomes a function in a
registry that the page's bundles share, so none is evaluated twice. This relies on Biome's formatting and is
no parser: what it cannot translate, it refuses, and a test holds the rest against a parser.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

_TOKEN = re.compile(
    r"""(?P<comment> /\*(?s:.*?)\*/ | //.* )
    | (?P<path> "\.\.?/[\w./-]+" )
    | (?P<literal> "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
        # A slash divides if it follows an operand and has space on both sides. Any other starts a pattern.
        | /(?: (?<![\w)\]"`][ ]/) | (?!=?\s) ) (?: \\. | \[(?:\\.|[^\]\\\n])*\] | [^/\\\[\n] )+ /
    )
    | [`{}]""",
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r".(?:\\.|[^`\\])*?(?:`|\$\{)", re.DOTALL)
_NEEDLESS_SPACE = re.compile(r"^\s+| +(?=[{}()\[\],;:=?|&\n])|(?<=[{}()\[\],;:=?|&]) +", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(?:(\{[^}]*\})|\* as (\w+)) from )?"(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'(?<![\w.$])import\(\s*"(\.[^"]+)"\s*\)')
_EXPORTED_DECLARATION = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_EXPORTED_LIST = re.compile(r'^export \{([^}]*)\}(?: from "(\.[^"]+)")?;', re.MULTILINE)
_UNTRANSLATED = re.compile(r"^(?:import|export)\b.*|(?<![\w.$])import(?:\(|\.meta).*", re.MULTILINE)
_STYLE_FILLER = re.compile(r"^\s*/\*.*?\*/|^\s+", re.MULTILINE | re.DOTALL)
_STYLE_IMPORT = re.compile(r'^@import url\("([^"]+)"\);', re.MULTILINE)
_RELATIVE_URL = re.compile(r"""url\((?!["']?(?:data:|#)).*|@import.*""")

_REGISTRY = """const $modules = (globalThis.gambleChessModules ??= {});
const $url = (name) => new URL(%s + name, import.meta.url).href;
const $define = (name, evaluate) => ($modules[name] ??= { evaluate });
async function $import(name, importer = "") {
if (!$modules[name]) await import(`${$url(name)}?after=${importer}`);
return ($modules[name].exports ??= $modules[name].evaluate());
}
"""


class BundleError(Exception):
    """A file uses syntax that would not mean the same in a bundle."""


@dataclass(frozen=True)
class _Part:
    text: str
    imports: tuple[str, ...]
    exports: tuple[str, ...] = ()


def _resolve(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))


def _without_literals(source: str) -> tuple[str, list[str]]:
    """Drops comments, and puts a number in place of each string, pattern and piece of a template's text."""
    code: list[str] = []
    literals: list[str] = []
    # For each open brace, whether it is a template's `${`.
    braces: list[bool] = []
    position = 0
    while token := _TOKEN.search(source, position):
        code.append(source[position : token.start()])
        is_literal = token.lastgroup == "literal"
        if token[0] == "{":
            braces.append(False)
        elif token[0] == "`" or (token[0] == "}" and braces and braces.pop()):
            token, is_literal = _TEMPLATE_TEXT.match(source, token.start()) or token, True
            if token[0].endswith("{"):
                braces.append(True)
        if is_literal:
            code.append(f"\0{len(literals)}\0")
            literals.append(token[0])
        elif token.lastgroup != "comment":
            code.append(token[0])
        position = token.end()
    return "".join(code) + source[position:], literals


def _with_literals(code: str, literals: list[str]) -> str:
    return re.sub("\0([0-9]+)\0", lambda found: literals[int(found[1])], code)


def _module(name: str, source: str) -> _Part:
    imports: list[str] = []
    exports: dict[str, str] = {}

    def imported(target: str) -> str:
        imports.append(_resolve(name, target))
        return f'await $import("{imports[-1]}")'

    def translate_import(found: re.Match[str]) -> str:
        binding = found[2] or (found[1] or "").replace(" as ", ": ")
        return f"{binding and f'const {binding} = '}{imported(found[3])};"

    def translate_list(found: re.Match[str]) -> str:
        origin = f"({imported(found[2])})." if found[2] else ""
        for words in filter(None, map(str.split, found[1].split(","))):
            exports[words[-1]] = origin + words[0]
        return ""

    code, literals = _without_literals(source)
    exports |= {export: export for export in _EXPORTED_DECLARATION.findall(code)}
    code = _EXPORTED_DECLARATION.sub("", code)
    code = _EXPORTED_LIST.sub(translate_list, _IMPORT.sub(translate_import, code))
    code = _LATE_IMPORT.sub(lambda found: f'$import("{_resolve(name, found[1])}", "{name}")', code)
    code = code.replace("import.meta.url", f'$url("{name}")')

    if found := _UNTRANSLATED.search(code):
        line = _with_literals(found[0], literals)
        raise BundleError(f"{name}: only named constants and literal relative paths are bundled: {line}")
    for export, local in exports.items():
        if export == "default" or re.search(rf"^(?:let|var) {re.escape(local)}\b", code, re.MULTILINE):
            raise BundleError(f"{name}: only named constants can be exported: {export}")

    fields = ", ".join(
        local if local == export else f"{export}: {local}" for export, local in exports.items()
    )
    code = _with_literals(_NEEDLESS_SPACE.sub("", code), literals)
    text = f'$define("{name}", async () => {{\n{code}\nreturn {{ {fields} }};\n}});\n'
    return _Part(text, tuple(imports), tuple(exports))


def _style_sheet(name: str, source: str) -> _Part:
    imports = tuple(_resolve(name, target) for target in _STYLE_IMPORT.findall(source))
    rules = _STYLE_FILLER.sub("", _STYLE_IMPORT.sub("", source))
    if found := _RELATIVE_URL.search(rules):
        raise BundleError(f"{name}: a bundle has another address than its parts: {found[0]}")
    return _Part(rules, imports)


class Bundler:
    """Translates each file once, when it is first needed."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._part = cache(self._translate)

    def _translate(self, name: str) -> _Part:
        source = self._files[name].decode().replace("\r\n", "\n")
        return _module(name, source) if name.endswith(".js") else _style_sheet(name, source)

    def contents(self, names: Iterable[str]) -> list[str]:
        """These files and all that they import, each after its imports."""
        found: dict[str, None] = {}

        def visit(name: str, importers: tuple[str, ...]) -> None:
            if name in importers or name not in self._files:
                problem = "a cycle of imports" if name in importers else "no such file"
                raise BundleError(f"{problem}: {' -> '.join((*importers, name))}")
            if name not in found:
                for target in self._part(name).imports:
                    visit(target, (*importers, name))
                found[name] = None

        for name in names:
            visit(name, ())
        return list(found)

    def script(self, name: str, after: str | None = None) -> str:
        """A module that exports what `name` does. It leaves out what the module `after` has brought."""
        present = set(self.contents([after] if after else []))
        parts = (self._part(each).text for each in self.contents([name]) if each not in present)
        exports = ", ".join(self._part(name).exports)
        registry = _REGISTRY % json.dumps("../" * name.count("/"))
        # Under other names, since the parts must not see them in place of the browser's globals.
        hidden = re.sub(r"\w+", r"\g<0>: $$\g<0>", exports)
        shown = re.sub(r"\w+", r"$$\g<0> as \g<0>", exports)
        ending = f'const {{ {hidden} }} = await $import("{name}");\nexport {{ {shown} }};\n'
        return registry + "".join(parts) + ending

    def style_sheet(self, names: Iterable[str]) -> str:
        return "".join(self._part(name).text for name in self.contents(names))
