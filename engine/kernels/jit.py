"""What the kernels need from Numba: a decorator, bare pointers and bit counting."""

from collections.abc import Callable
from inspect import signature
from typing import Any, Protocol, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


class Words(Protocol):
    """A pointer to 64-bit words. Unlike an array, it costs nothing to pass or to offset."""

    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, word: int) -> None: ...


POINTER = types.CPointer(types.int64)
_TYPES = {Words: POINTER, int: types.int64, bool: types.boolean, None: types.void}


def kernel(function: Function) -> Function:
    """Compile for the annotated types alone; Numba would else compile again for each constant."""
    hints = signature(function)
    arguments = (_TYPES[parameter.annotation] for parameter in hints.parameters.values())
    compile_ = njit(
        _TYPES[hints.return_annotation](*arguments),
        error_model="numpy",
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )
    return cast(Function, compile_(function))


def _instruction(types_: Any, emit: Callable[..., Any]) -> Any:
    """A function of one word that is a single machine instruction."""

    def typer(context: Any, word: Any) -> Any:
        return types_, lambda context, builder, _, values: emit(context, builder, *values)

    return intrinsic(typer)


def _offset(context: Any, words: Any, index: Any) -> Any:
    return POINTER(POINTER, types.int64), lambda _, builder, __, values: builder.gep(
        values[0], [values[1]]
    )


at: Callable[[Words, int], Words] = intrinsic(_offset)
count: Callable[[int], int] = _instruction(
    types.int64(types.int64), lambda context, builder, word: builder.ctpop(word)
)
lowest_index: Callable[[int], int] = _instruction(
    types.int64(types.int64),
    lambda context, builder, word: builder.cttz(word, context.get_constant(types.boolean, False)),
)
leading_zeros: Callable[[int], int] = _instruction(
    types.int64(types.int64),
    lambda context, builder, word: builder.ctlz(word, context.get_constant(types.boolean, False)),
)
