"""Vectors for compiled code: 64 bytes of numbers, which a processor works on at one go.

Numba has no such type, and does not vectorise loops as short as ten cards. LLVM makes these from
whatever registers the machine has. The order of the arithmetic is fixed, so all machines agree.
"""

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from llvmlite import ir
from numba import extending, from_dtype, types
from numba.extending import models, register_model

from blackjack.simulation.kernel.pointers import intrinsic, lower

Vector: TypeAlias = Any

_BITS: Final = 512


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype, self.count = dtype, _BITS // dtype.bitwidth
        super().__init__(f"Vector({dtype})")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        number = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(number, vector.count))


def _integers(bits: int, count: int) -> Any:
    return ir.VectorType(ir.IntType(bits), count)


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic
def load(_typing: Any, table: Any) -> Any:
    """Return the first 64 bytes of a table."""
    vector = VectorType(from_dtype(table.layout.base))

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = builder.bitcast(values[0], context.get_value_type(vector).as_pointer())
        return builder.load(address, align=4)

    return vector(table), build


@intrinsic
def store(_typing: Any, table: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[1], builder.bitcast(values[0], values[1].type.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(table, vector), build


@intrinsic
def prefetch(_typing: Any, table: Any) -> Any:
    """Ask for a table to be brought into the processor's cache, and go on without it."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        whole, address = ir.IntType(32), values[0]
        kind = ir.FunctionType(ir.VoidType(), [address.type, whole, whole, whole])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        to_read_data_soon = whole(0), whole(3), whole(1)
        for offset in range(0, table.layout.itemsize, _BITS // 8):
            builder.call(fetch, [builder.gep(address, [whole(offset)]), *to_read_data_soon])
        return context.get_dummy_value()

    return types.none(table), build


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


@intrinsic
def rounded(_typing: Any, vector: Any) -> Any:
    """Return the nearest whole numbers to floats under a million."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        large = ir.Constant(values[0].type, 1.5 * 2**23)  # which leaves no room for a fraction
        return builder.fsub(builder.fadd(values[0], large), large)

    return vector(vector), build


@intrinsic
def store_as_shorts(_typing: Any, table: Any, vector: Any) -> Any:
    """Store the whole part of each float in 16 bits."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        shorts = builder.trunc(builder.fptosi(values[1], _integers(32, 16)), _integers(16, 16))
        builder.store(shorts, builder.bitcast(values[0], shorts.type.as_pointer()), align=2)
        return context.get_dummy_value()

    return types.none(table, vector), build


@intrinsic
def weighted_sums(_typing: Any, terms: Any, weights: Any) -> Any:
    """Return, as floats, the sum over `n` and `k` of `terms[n, :, k] * weights[2 * n + k]`.

    Both hold 16-bit numbers, and `k` is 0 or 1, as one instruction multiplies and adds such pairs.
    """
    floats = VectorType(types.float32)

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        def read(address: Any, offset: int, count: int) -> Any:
            address = builder.gep(address, [ir.IntType(32)(2 * offset)])
            pointer = builder.bitcast(address, _integers(16, count).as_pointer())
            return builder.load(pointer, align=2)

        sums, wide = ir.Constant(_integers(32, 16), None), _integers(32, 32)
        for n in range(terms.layout.shape[0]):
            pair = _pick(builder, read(values[1], 2 * n, 2), [0, 1] * 16)
            row = read(values[0], 2 * terms.layout.shape[1] * n, 32)
            products = builder.mul(builder.sext(row, wide), builder.sext(pair, wide))
            halves = (_pick(builder, products, list(range(k, 32, 2))) for k in range(2))
            sums = builder.add(sums, builder.add(*halves))
        return builder.sitofp(sums, context.get_value_type(floats))

    return floats(terms, weights), build


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @extending.type_callable(operation)  # type: ignore[untyped-decorator]
    def _result(_typing: Any) -> Any:
        return lambda left, right: left if isinstance(left, VectorType) and left == right else None

    @lower(operation, VectorType, VectorType)
    def _build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
