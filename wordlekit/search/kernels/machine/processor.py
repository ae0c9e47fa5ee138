"""The processor that kernels are compiled for: this one, unless Numba's variables name another."""

import functools
import os
from typing import Any, NamedTuple

import llvmlite.binding as llvm


class Processor(NamedTuple):
    triple: str
    name: str
    features: str

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")

    def target_machine(self) -> Any:
        """LLVM's code generator, set up as Numba sets it up for code that is loaded in memory."""
        target = llvm.Target.from_triple(self.triple)
        relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
        return target.create_target_machine(
            self.name, self.features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
        )


@functools.cache
def processor() -> Processor:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name = os.environ.get("NUMBA_CPU_NAME", llvm.get_host_cpu_name())
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else _host_features())
    return Processor(llvm.get_process_triple(), name, features)


def _host_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system. The name implies most.
        return ""
