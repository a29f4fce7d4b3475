"""Compiles the solver's kernels into the library that `freecell_engine.solver.loader` loads."""

import tempfile
from pathlib import Path

from llvmlite import binding as llvm

from freecell_engine.solver import loader
from freecell_engine.solver.kernels.entry import program
from shipping.linker import link
from shipping.targets import Target

_PLAIN_PROCESSORS = {"x86_64": "x86-64-v2", "aarch64": "generic"}
"""NumPy asks for no less."""
_WIDE_PROCESSOR = "x86-64-v3"
"""Its AVX2 holds the scoring network in one register."""

# What x86-64-v3 adds, by leaf of CPUID. 1: FMA, MOVBE, OSXSAVE, AVX, F16C. 7: BMI1, AVX2, BMI2.
# 0x80000001: LZCNT. XGETBV, which needs OSXSAVE, says whether the system saves the registers.
_WIDE_CHECK = f"""
define internal i1 @has(i32 %leaf, i32 %in_ebx, i32 %in_ecx) {{
  %all = call {{i32, i32, i32, i32}}
    asm "cpuid", "={{ax}},={{bx}},={{cx}},={{dx}},0,2"(i32 %leaf, i32 0)
  %ebx = extractvalue {{i32, i32, i32, i32}} %all, 1
  %ecx = extractvalue {{i32, i32, i32, i32}} %all, 2
  %not_ebx = xor i32 %ebx, -1
  %not_ecx = xor i32 %ecx, -1
  %lacks_b = and i32 %not_ebx, %in_ebx
  %lacks_c = and i32 %not_ecx, %in_ecx
  %lacks = or i32 %lacks_b, %lacks_c
  %answer = icmp eq i32 %lacks, 0
  ret i1 %answer
}}

define i32 @{loader.WIDE_CHECK}() {{
  %first = call i1 @has(i32 1, i32 0, i32 {0x38401000})
  br i1 %first, label %more, label %no
no:
  ret i32 0
more:
  %state = call i32 asm sideeffect "xgetbv", "={{ax}},{{cx}},~{{dx}}"(i32 0)
  %kept = and i32 %state, 6
  %saved = icmp eq i32 %kept, 6
  %second = call i1 @has(i32 7, i32 {0x128}, i32 0)
  %third = call i1 @has(i32 {0x80000001 - 2**32}, i32 0, i32 32)
  %both = and i1 %second, %third
  %all = and i1 %both, %saved
  %answer = zext i1 %all to i32
  ret i32 %answer
}}
"""


def build_search(target: Target, folder: Path) -> Path:
    """Write the target's library to a folder, and return its file."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.initialize_native_asmparser()
    # LLVM would turn the kernels' choices into jumps, which no processor can foresee.
    llvm.set_option("freecell-lens", "-x86-cmov-converter=false")
    library = folder / loader.library_name(target.system)
    plain = _PLAIN_PROCESSORS[target.processor]
    parts = {loader.ENTRY_POINT: (program(loader.ENTRY_POINT), plain)}
    if target.processor == "x86_64":
        parts[loader.WIDE_ENTRY_POINT] = program(loader.WIDE_ENTRY_POINT), _WIDE_PROCESSOR
        parts[loader.WIDE_CHECK] = llvm.parse_assembly(_WIDE_CHECK), plain
    with tempfile.TemporaryDirectory() as scratch:
        objects = [Path(scratch, f"{name}.o") for name in parts]
        for path, (module, processor) in zip(objects, parts.values(), strict=True):
            path.write_bytes(_machine_code(module, target.triple, processor))
        link(target, objects, parts, library)
    return library


def _machine_code(module: llvm.ModuleRef, triple: str, processor: str) -> bytes:
    """An object file that needs neither Numba nor Python."""
    machine = llvm.Target.from_triple(triple).create_target_machine(
        processor, opt=3, reloc="pic", codemodel="small"
    )
    module.triple, module.data_layout = triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_unrolling = True
    options.loop_vectorization = options.slp_vectorization = False  # The loops are too short.
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    for function in module.functions:
        if function.is_declaration and not function.name.startswith("llvm."):
            raise RuntimeError(f"a kernel may raise or allocate, as it calls {function.name}")
    return bytes(machine.emit_object(module))
