"""Compile the kernels and write the machine code to standard output."""

import sys

from llvmlite import binding as llvm
from numba import cfunc, types

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.beam import advance_beam
from freecell_engine.solver.kernels.best_first import advance_best_first
from freecell_engine.solver.kernels.exact import advance_exact
from freecell_engine.solver.kernels.jit import POINTER, Words, at
from freecell_engine.solver.kernels.queue import clear_queue
from freecell_engine.solver.kernels.tables import read_board
from freecell_engine.solver.kernels.transpositions import clear_transpositions
from freecell_engine.solver.loader import ENTRY_POINT, target_machine


def advance(space: Words) -> int:
    """Search on until WORK_LIMIT, and return the status."""
    if not space[layout.WORK]:
        read_board(space)
        clear_transpositions(space)
        clear_queue(at(space, layout.QUEUES))
        clear_queue(at(space, layout.QUEUES + layout.QUEUE_WORDS))
        space[layout.COULD_TAKE_BACK] = 0
    if space[layout.METHOD] == layout.EXACT:
        return advance_exact(space)
    return advance_beam(space) if space[layout.METHOD] == layout.BEAM else advance_best_first(space)


def machine_code() -> bytes:
    """An object file that needs neither Numba nor Python."""
    compiled = cfunc(types.int64(POINTER), error_model="numpy")(advance)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = ENTRY_POINT
    # Seeing the whole program, LLVM finds that no kernel raises, and drops the calls to Python.
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY_POINT:
            symbol.linkage = llvm.Linkage.internal
    machine = target_machine()
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_unrolling = True
    options.loop_vectorization = options.slp_vectorization = False  # The loops are too short.
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    for function in module.functions:
        if function.is_declaration and not function.name.startswith("llvm."):
            raise RuntimeError(f"a kernel may raise or allocate, as it calls {function.name}")
    if llvm.get_process_triple().startswith("x86"):
        # LLVM would turn the kernels' choices into jumps, which no processor can foresee.
        llvm.set_option("freecell-lens", "-x86-cmov-converter=false")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(machine_code())
