"""Vectors for compiled code: 64 bytes of numbers, which a processor works on at one go.

Numba has no such type, and does not vectorise loops as short as ten cards. LLVM makes these from
whatever registers the machine has. The order of the arithmetic is fixed, so all machines agree.
"""

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

Vector: TypeAlias = Any

_BITS: Final = 512

# An intrinsic is written as a function of types that builds LLVM code, and called with values.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype, self.count = dtype, _BITS // dtype.bitwidth
        super().__init__(f"Vector({dtype})")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        number = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(number, vector.count))


def _address(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, context.get_value_type(VectorType(array_type.dtype)).as_pointer())


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic
def load(_typing: Any, array: Any) -> Any:
    """Return the first 64 bytes of an array."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values[0]), align=4)

    return VectorType(array.dtype)(array), build


@intrinsic
def store(_typing: Any, array: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, array, values[0]), align=4)
        return context.get_dummy_value()

    return types.none(array, vector), build


@intrinsic
def spread(_typing: Any, number: Any) -> Any:
    """Return a vector with this float in every place."""
    vector = VectorType(number)

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        empty = ir.Constant(context.get_value_type(vector), ir.Undefined)
        first = builder.insert_element(empty, values[0], ir.IntType(32)(0))
        return _pick(builder, first, [0] * vector.count)

    return vector(number), build


@intrinsic
def total(_typing: Any, vector: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        sums = values[0]
        while half := sums.type.count // 2:
            low, high = list(range(half)), list(range(half, 2 * half))
            sums = builder.fadd(_pick(builder, sums, low), _pick(builder, sums, high))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return vector.dtype(vector), build


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic
    def apply(_typing: Any, left: Any, right: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*values)

        return left(left, right), build

    @overload(operation, jit_options={"forceinline": True, "_nrt": False})
    def _on_vectors(left, right):  # type: ignore[no-untyped-def]
        if isinstance(left, VectorType) and left == right:
            return lambda left, right: apply(left, right)
        return None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
