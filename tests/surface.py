"""Lists every public name. As a script, it adds the new ones to the record, and never removes any."""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

from support import ROOT

import tuiharness
from tuiharness import agent_options, aio, blocking, options

RECORD = Path(__file__).with_name("released") / "surface.txt"

TYPESCRIPT_NAMES = """
const ts = require("typescript");
const entries = Object.entries(require("./package.json").exports).filter(([name]) => !name.endsWith(".json"));
const files = entries.map(([, to]) => (to.require ?? to).replace(/\\.(m?)js$/, ".d.$1ts"));
const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, strict: true });
const checker = program.getTypeChecker();
const isOurs = (symbol) => symbol.declarations?.some((at) => /node\\/dist/.test(at.getSourceFile().fileName));
entries.forEach(([entry], index) => {
  const file = checker.getSymbolAtLocation(program.getSourceFile(files[index]));
  for (const exported of checker.getExportsOfModule(file)) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const name = `node tuiharness${entry.slice(1)} ${exported.name}`;
    console.log(name);
    if (symbol.flags & ts.SymbolFlags.Class) {
      for (const member of checker.getTypeOfSymbol(symbol).getProperties().filter(isOurs)) {
        console.log(`${name}.${member.name}, static`);
      }
    }
    if (!(symbol.flags & ts.SymbolFlags.Type)) continue;
    for (const member of checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isOurs)) {
      if (/^[a-z]/.test(member.name)) console.log(`${name}.${member.name}`);
    }
  }
});
"""


def output(*command, **options):
    return subprocess.check_output(command, cwd=ROOT, text=True, **options)


def python_names(name, value):
    yield f"python {name}"
    if inspect.isclass(value):
        yield from class_names(name, value)
    elif callable(value):
        yield from parameter_names(name, value)


def class_names(name, cls):
    yield from (f"python {name}.{key}" for key in getattr(cls, "__optional_keys__", ()))
    if dataclasses.is_dataclass(cls):
        yield from (f"python {name}.{field.name}" for field in dataclasses.fields(cls))
    for owner in (owner for owner in cls.__mro__ if owner.__module__.startswith("tuiharness")):
        for attribute in re.findall(r"\bself\.([a-z]\w*)(?::.*)? = ", inspect.getsource(owner)):
            yield f"python {name}.{attribute}"
        for member in vars(owner):
            if not member.startswith("_") or member == "__init__":
                yield from member_names(f"{name}.{member}", inspect.getattr_static(cls, member))


def member_names(name, member):
    yield f"python {name}"
    if inspect.isfunction(member):
        yield from parameter_names(name, member)


def parameter_names(name, function):
    """Each parameter with its place among those that a caller writes, or as one that needs its name."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, parameter in enumerate(parameters):
        if parameter.kind is parameter.KEYWORD_ONLY:
            yield f"python {name}({parameter.name}=)"
        elif parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"python {name}({parameter.name} at {place})"


def python_surface():
    for name in tuiharness.__all__:
        yield from python_names(name, getattr(tuiharness, name))
    for name in ("TerminalAssertions", "LocatorAssertions"):
        yield from python_names(name, getattr(blocking, name))
    for module in (options, agent_options):
        for name, value in vars(module).items():
            if hasattr(value, "__optional_keys__"):
                yield from python_names(name, value)
    # The blocking classes are generated from the asyncio ones, and so have the same methods.
    yield from (f"python aio.{name}" for name in vars(aio) if name in tuiharness.__all__)


def mcp_surface():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([ROOT / "build/tuiharness", "mcp"], **pipes) as server:
        for method, params in (("initialize", hello), ("tools/list", {})):
            print(
                json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}),
                file=server.stdin,
                flush=True,
            )
            reply = json.loads(server.stdout.readline())
    for tool in reply["result"]["tools"]:
        yield f"mcp {tool['name']}"
        for name, schema in tool["inputSchema"].get("properties", {}).items():
            yield f"mcp {tool['name']} {name}: {schema['type']}"


def pytest_surface():
    shown = output(sys.executable, "-m", "pytest", "--help")
    return (f"pytest {name}" for name in re.findall(r"^  (tui_\w+|--snapshot-update)", shown, re.MULTILINE))


# Names that no running program lists: their kind, their files, and a pattern for them.
LITERALS = [
    ("route", "core/server/*.go", r'Path +==? "(/.*?)"'),
    ("route", "core/server/mcp/http.go", r'"(/mcp)"'),
    ("encoding", "core/thread/wire.go", r'"(data-stream|assistant-transport)"'),
    ("daemon method", "core/server/methods.go", r'(?m)^\t"(\w+)":'),
    ("awn method", "core/server/awn/methods.go", r'(?m)^\t"(\w+)":'),
    ("setting", "cmd/tuiharness/**/*.go", r'(?:Setting\("|env\("TUIHARNESS_|env\("(?=MCP_))(\w+)"'),
    ("setting", "bindings/go/*.go", r'Setting\("(\w+)"'),
    ("setting", "core/proc/keeper.go", r'"TUIHARNESS_(\w+)"'),
    ("setting", "bindings/python/tuiharness/_*.py", r'"TUIHARNESS_(\w+)"'),
]


def literal_surface():
    for kind, files, pattern in LITERALS:
        source = "".join(path.read_text() for path in ROOT.glob(files) if not path.name.endswith("_test.go"))
        yield from (f"{kind} {name}" for name in re.findall(pattern, source))


def surface():
    declarations = re.findall(
        r"^\w.*tuih_\w+\([^;]*;", (ROOT / "include/tuiharness.h").read_text(), re.MULTILINE
    )
    exported = output("nm", "-D", "--defined-only", "--format=just-symbols", "build/libtuiharness.so")
    return {
        *(f"c {' '.join(declaration.split())}" for declaration in declarations),
        *(f"c exports {name}" for name in exported.split()),
        *map(str.strip, output("go", "run", "./tools/generate", "-surface").splitlines()),
        *output("node", "-e", TYPESCRIPT_NAMES).splitlines(),
        *python_surface(),
        *mcp_surface(),
        *pytest_surface(),
        *literal_surface(),
    }


def recorded():
    return set(RECORD.read_text().splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | surface())))
