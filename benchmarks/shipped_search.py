"""Writes data/search.wasm, the exact search for the web page, and data/search.json, its layout.

Run it after any change to the kernels. The module is `kernels.advice.advise`, with every array at a
fixed address. Its one export, `advise`, takes the numbers of an `Asked`.
"""

import hashlib
import json
import os
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np

from wordlekit import Lexicon, Position, Rules
from wordlekit.search import kernels
from wordlekit.search.kernels import layout
from wordlekit.search.kernels.machine import calling
from wordlekit.support.files import data_path

MB = 1 << 20
MEMORY, STACK, TABLE_MB = 128 * MB, 2 * MB, 8
"""The arena gets the rest of the memory. A browser pays only for the pages that are touched."""
LONGEST_WORD = 10
"""The patterns of longer words do not fit in 16 bits."""
LARGEST_GUESSES = ["".join(letters) for letters in product("abcdefgh", repeat=5)]
LARGEST_ANSWERS = LARGEST_GUESSES[::5]
"""The module's memory is laid out for a game of this size."""
PREPARED_IN_THE_KERNEL = "matrix", "features", "feature_keys", "guess_keys", "arena"
WASM = calling.Processor(
    "wasm32-unknown-unknown", "generic", "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
)


def source_digest() -> str:
    """It changes with this script and with any kernel."""
    paths = [Path(__file__), *sorted(Path(kernels.__file__).parent.rglob("*.py"))]
    return hashlib.sha256("".join(it.read_text("utf-8") for it in paths).encode()).hexdigest()


def blank_search() -> layout.Search:
    """A real engine's `Search`, so that a new field needs no change here."""
    from wordlekit.search.engine import Engine
    from wordlekit.search.runtime.stopping import StopSignal

    def emptied(value):
        if isinstance(value, tuple):
            return type(value)(*map(emptied, value))
        return np.zeros((0,) * value.ndim, value.dtype) if isinstance(value, np.ndarray) else 0

    position = Position.start(Lexicon.of(LARGEST_ANSWERS, LARGEST_GUESSES), Rules())
    search = Engine(position, StopSignal(), TABLE_MB)._new_search()
    search = search._replace(**{it: emptied(getattr(search, it)) for it in PREPARED_IN_THE_KERNEL})
    matrix = search.matrix._replace(ids=np.zeros((0, 0), np.uint8))
    return search._replace(matrix=matrix)


def leaves(value):
    return [it for item in value for it in leaves(item)] if isinstance(value, tuple) else [value]


def lay_out(arrays: list[np.ndarray]) -> dict[int, int]:
    """Each array's address, by its `id`. They follow the stack, in order."""
    addresses, top = {}, STACK
    for array in arrays:
        if array.any():
            raise ValueError("An array does not start as zeros. Prepare it in kernels/advice.py.")
        addresses[id(array)] = top
        top += -(-array.nbytes // layout.LANES) * layout.LANES
    return addresses


def wrapper(callee, arguments: tuple, addresses: dict[int, int]) -> str:
    """LLVM text for the export. A `None` among the arguments becomes one of its parameters.

    It returns the kernel's result, or -1 if the kernel raised because its arena was full.
    """
    from llvmlite import ir

    small, word, pointer = ir.IntType(32), ir.IntType(64), ir.PointerType()
    module, values = ir.Module(), leaves(arguments)
    signature = ir.FunctionType(small, [small] * sum(it is None for it in values))
    export = ir.Function(module, signature, "advise")
    builder, parameters = ir.IRBuilder(export.append_basic_block()), iter(export.args)
    result, error = builder.alloca(word), builder.alloca(word)
    passed = [result, error]
    for value in values:
        if isinstance(value, np.ndarray):
            data = builder.inttoptr(small(addresses[id(value)]), pointer)
            passed += [pointer(None), pointer(None), word(value.size), word(value.itemsize), data]
            passed += map(word, (*value.shape, *value.strides))
        else:
            passed.append(builder.sext(next(parameters), word) if value is None else word(value))
    assert len(passed) == len(list(callee.arguments))
    inner = ir.Function(module, ir.FunctionType(small, [it.type for it in passed]), callee.name)
    raised = builder.icmp_signed(">", builder.call(inner, passed), small(0))
    builder.ret(builder.select(raised, small(-1), builder.trunc(builder.load(result), small)))
    # With an export name the object file runs as it is, so no linker is needed.
    return str(module).replace(")\n{", ') "wasm-export-name"="advise"\n{')


def compiled(function, kinds: tuple, arguments: tuple, addresses: dict[int, int]) -> bytes:
    import llvmlite.binding as llvm

    function.compile(kinds)
    module = llvm.parse_assembly(function.inspect_llvm(kinds))
    defined = (it for it in module.functions if not it.is_declaration)
    own = next(it for it in defined if it.linkage == llvm.Linkage.external)
    export = llvm.parse_assembly(wrapper(own, arguments, addresses))
    export.triple = module.triple
    module.link_in(export)

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(WASM.triple)
    machine = target.create_target_machine(WASM.name, WASM.features, 3, "static", "default")
    module.triple, module.data_layout = WASM.triple, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != "advise":
            value.linkage = llvm.Linkage.internal
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    needed = [it.name for it in (*module.functions, *module.global_variables) if it.is_declaration]
    if missing := [name for name in needed if not name.startswith("llvm.")]:
        raise ValueError(f"A kernel needs {missing}, which a page cannot give it.")
    return machine.emit_object(module)


def main() -> None:
    with ProcessPoolExecutor(1) as pool:  # An engine's kernels are compiled for this computer.
        blank = pool.submit(blank_search).result()
    os.environ["NUMBA_OPT"] = "0"  # Numba's passes would fix offsets for pointers of 64 bits.
    calling.processor = lambda: WASM
    import numba

    from wordlekit.search.kernels.advice import Asked, advise

    shared = {
        "letters": np.zeros((len(LARGEST_GUESSES), LONGEST_WORD), np.uint16),
        "weights": np.zeros(len(LARGEST_ANSWERS), np.int32),
        "reply": np.zeros(3, np.int64),
    }
    fixed = [it for it in leaves(blank) if isinstance(it, np.ndarray) and it is not blank.arena]
    addresses = lay_out([*fixed, *shared.values(), blank.arena])
    arena_at = addresses[id(blank.arena)]
    blank = blank._replace(arena=np.zeros(MEMORY - arena_at, np.uint8))
    addresses[id(blank.arena)] = arena_at

    def arguments(number):
        asked = Asked(*[number] * len(Asked._fields))
        return blank, shared["letters"], shared["weights"], asked, shared["reply"]

    code = compiled(advise, tuple(map(numba.typeof, arguments(0))), arguments(None), addresses)
    description = {
        "sources": source_digest(),
        "memory": MEMORY,
        "stack": STACK,
        "arena": arena_at,
        **{name: addresses[id(array)] for name, array in shared.items()},
        "asked": Asked._fields,
        "mostAnswers": len(LARGEST_ANSWERS),
        "mostWords": len(LARGEST_GUESSES),
        "longestWord": LONGEST_WORD,
        "modes": {"normal": layout.NORMAL, "hard": layout.HARD, "ultra": layout.ULTRA},
        "anyGuess": layout.ANY_GUESS,
        "uncapped": kernels.UNCAPPED,
        "infeasible": kernels.INFEASIBLE,
    }
    data_path("search.wasm").write_bytes(code)
    data_path("search.json").write_text(json.dumps(description, indent=2) + "\n")
    print(f"Wrote a module of {len(code):,} bytes.")


if __name__ == "__main__":
    main()
