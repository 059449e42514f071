"""CPU stand-ins for kernels, written from docs/tiling.md and driven only by a launch and its tensors.

Each walker fills the output arrays that it is given. It raises AssertionError if its buffers exceed the UB, a piece
exceeds its buffer, an output element is not written exactly once, or two cores write to one 32-byte block.
Inputs are the streamed ones in order, with None for an absent operand.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from opgen.ir.kinds import KINDS

BLOCK = 32


class Launch(NamedTuple):
    key: int
    block_dim: int
    workspace: int
    data: dict
    ub_bytes: int
    lib_workspace: int = 0
    buffers: int = 0

    def variant(self, kind):
        return KINDS[kind].variants[self.key].name

    def start(self, core):
        data = self.data
        return min(
            data["total"], core * data["core_elements"] + min(core, data["extra_cores"]) * data["extra_elements"]
        )

    def shares(self):
        return [(core, self.start(core), self.start(core + 1)) for core in range(self.block_dim)]

    def allocate(self, sizes):
        assert all(size % BLOCK == 0 for size in sizes), f"UB buffers of {sizes} bytes are not whole blocks"
        assert sum(sizes) <= self.ub_bytes, f"UB buffers of {sizes} bytes exceed {self.ub_bytes}"


class Memory:
    """Global memory that remembers how often each element was written, and by which core."""

    def __init__(self, array, item_bytes=None):
        assert array.flags.c_contiguous
        self.flat = array.reshape(-1)
        self.item_bytes = item_bytes or array.itemsize
        self.writes = np.zeros(array.size, int)
        self.owners = np.full(-(-array.size * self.item_bytes // BLOCK), -1)

    def write(self, core, begin, values):
        end = begin + len(values)
        assert 0 <= begin < end <= self.flat.size, f"core {core} writes {begin}..{end} of {self.flat.size}"
        owners = self.owners[begin * self.item_bytes // BLOCK : -(-end * self.item_bytes // BLOCK)]
        assert ((owners == -1) | (owners == core)).all(), f"core {core} shares a block at {begin}..{end}"
        owners[:] = core
        self.flat[begin:end] = values
        self.writes[begin:end] += 1

    def read(self, begin, count):
        assert (self.writes[begin : begin + count] == 1).all(), f"{count} values at {begin} were not written once"
        return self.flat[begin : begin + count]

    def finish(self):
        self.read(0, self.flat.size)


def _pieces(begin, end, size):
    return [(first, min(first + size, end)) for first in range(begin, end, size)]


def _offsets(begin, end, dims, strides):
    """Where positions `begin` to `end` of a loop nest lie in memory."""
    positions = np.arange(begin, end)
    offsets = np.zeros_like(positions)
    for dim, stride in zip(reversed(dims), reversed(strides), strict=True):
        positions, index = np.divmod(positions, dim)
        offsets += index * stride
    assert not positions.any(), "a position lies outside the dims"
    return offsets


def _present(arrays):
    return [array for array in arrays if array is not None]


def _finish(memories):
    for memory in memories:
        memory.finish()


def walk_elementwise(launch, compute, inputs, outputs):
    """`compute` takes a piece of each present input and gives a piece of each present output."""
    _walk_pointwise(launch, "elementwise", compute, inputs, outputs)


def walk_broadcast(launch, compute, inputs, outputs):
    """`compute` is as for `walk_elementwise`."""
    _walk_pointwise(launch, "broadcast", compute, inputs, outputs)


def _walk_pointwise(launch, kind, compute, inputs, outputs):
    data, variant = launch.data, launch.variant(kind)
    memories = [Memory(output) for output in _present(outputs)]
    flat = {i: array.reshape(-1) for i, array in enumerate(inputs) if array is not None}
    scalars = {i for i in flat if data["scalar_mask"] >> i & 1}

    def load(i, begin, end):
        if i in scalars:
            return flat[i][0]
        if variant != "broadcast":
            return flat[i][np.arange(begin, end)]
        assert flat[i].size > 1, "a scalar was given to the inline-broadcast path"
        strides = data["strides"][i * len(data["dims"]) :]
        return flat[i][_offsets(begin, end, data["dims"][: data["rank"]], strides[: data["rank"]])]

    if variant != "empty":
        streamed = [array.itemsize for i, array in flat.items() if i not in scalars] + [m.item_bytes for m in memories]
        widest = max(array.itemsize for array in _present([*inputs, *outputs]))
        tiles = [data["tile"] * size for size in 2 * streamed + launch.buffers * [widest]]
        launch.allocate(tiles + len(scalars) * [BLOCK])
        for core, first, last in launch.shares():
            for begin, end in _pieces(first, last, data["tile"]):
                results = compute(*(load(i, begin, end) for i in flat))
                for memory, result in zip(memories, results, strict=True):
                    memory.write(core, begin, np.broadcast_to(result, end - begin))
    _finish(memories)


def walk_concat(launch, members, whole):
    data, memory = launch.data, Memory(whole)
    if launch.variant("concat") != "empty":
        columns = _columns(launch, "concat", members, whole)
        for core, first, last in launch.shares():
            for begin, end in _pieces(first, last, data["tile"]):
                row, column = np.divmod(np.arange(begin, end), data["row_elements"])
                source = np.searchsorted(columns, column, side="right") - 1
                tile = np.empty(end - begin, whole.dtype)
                for k in np.unique(source):
                    here, width = source == k, columns[k + 1] - columns[k]
                    tile[here] = members[k].reshape(-1)[row[here] * width + column[here] - columns[k]]
                memory.write(core, begin, tile)
    memory.finish()


def walk_split(launch, whole, members):
    data, memories = launch.data, [Memory(member) for member in members]
    if launch.variant("split") != "empty":
        columns = _columns(launch, "split", members, whole)

        def cut(position, k):
            local = max(0, position - columns[k] * data["rows"])
            return members[k].size if local >= members[k].size else local - local % data["unit"]

        for core, first, last in launch.shares():
            for k, memory in enumerate(memories):
                dims = [data["rows"], columns[k + 1] - columns[k]]
                for begin, end in _pieces(cut(first, k), cut(last, k), data["tile"]):
                    offsets = columns[k] + _offsets(begin, end, dims, [data["row_elements"], 1])
                    memory.write(core, begin, whole.reshape(-1)[offsets])
    _finish(memories)


def _columns(launch, kind, members, whole):
    """Sets up a copy, and gives where each member starts in a row of the whole tensor, then the row's length."""
    data = launch.data
    launch.allocate((2 + launch.buffers) * [data["tile"] * whole.itemsize])
    rows = 1 if launch.variant(kind) == "one_row" else data["rows"]
    return list(accumulate((members[k].size // rows for k in range(data["members"])), initial=0))


def walk_reduce(launch, compute, inputs, outputs, ufunc=np.add, identity=0, accumulator=np.float64):
    """Each output is `ufunc` over the matching result of `compute`, which takes a piece of each present input."""
    reducer = _Reducer(launch, compute, _present(inputs), _present(outputs), ufunc, identity, accumulator)
    if launch.variant("reduce") == "split_reduced":
        reducer.split_reduced()
    elif launch.data["total"]:
        reducer.split_outputs(0 if launch.variant("reduce") == "empty" else launch.data["reduced"])
    _finish(reducer.memories)


class _Reducer:
    def __init__(self, launch, compute, inputs, outputs, ufunc, identity, accumulator):
        self.launch, self.data, self.compute = launch, launch.data, compute
        self.ufunc, self.identity, self.accumulator = ufunc, identity, accumulator
        self.inputs = [array.reshape(-1) for array in inputs]
        self.memories = [Memory(output) for output in outputs]
        wide = self.data["accumulator_bytes"]
        per_element = 2 * [array.itemsize for array in inputs] + launch.buffers * [wide]
        per_output = 2 * [array.itemsize for array in outputs] + 2 * len(outputs) * [wide]
        launch.allocate(
            [self.data["tile"] * n for n in per_element] + [self.data["tile_outputs"] * n for n in per_output]
        )

    def offsets(self, sort, begin, end):
        rank = self.data[f"{sort}_rank"]
        return _offsets(begin, end, self.data[f"{sort}_dims"][:rank], self.data[f"{sort}_strides"][:rank])

    def reduce(self, first, last, shallow, deep):
        """For each output, the result for elements `first` to `last` over reduced positions `shallow` to `deep`."""
        data = self.data
        results = np.full((len(self.memories), last - first), self.identity, self.accumulator)
        if shallow == deep:
            return results
        kept = self.offsets("kept", first, last)[:, None]
        for begin, end in _pieces(shallow, deep, data["tile_reduced"]):
            offsets = kept + self.offsets("reduced", begin, end)
            lines, length = offsets.shape if data["inner_reduced"] else offsets.T.shape
            assert lines * (length + -length % data["unit"]) <= data["tile"], "a piece exceeds its buffer"
            for result, values in zip(results, self.compute(*(array[offsets] for array in self.inputs)), strict=True):
                self.ufunc(result, self.ufunc.reduce(values, axis=1, dtype=self.accumulator), out=result)
        return results

    def store(self, core, first, results):
        for memory, result in zip(self.memories, results, strict=True):
            memory.write(core, first, result)

    def split_outputs(self, reduced):
        for core, begin, end in self.launch.shares():
            for first, last in _pieces(begin, end, self.data["tile_outputs"]):
                self.store(core, first, self.reduce(first, last, 0, reduced))

    def split_reduced(self):
        launch, count = self.launch, len(self.memories)
        group, reduced, wide = (self.data[name] for name in ("tile_outputs", "reduced", "accumulator_bytes"))
        workspace = Memory(np.empty((launch.workspace - launch.lib_workspace) // wide, self.accumulator), wide)
        for g, (first, last) in enumerate(_pieces(0, self.data["outputs"], group)):
            low, high, width = first * reduced, last * reduced, last - first
            slots = []
            for core, begin, end in launch.shares():
                if begin < high and end > low:
                    shallow, deep = (max(begin, low) - low) // width, (min(end, high) - low) // width
                    slots.append((core + g) * count * group)
                    for i, result in enumerate(self.reduce(first, last, shallow, deep)):
                        workspace.write(core, slots[-1] + i * group, result)
            # A kernel syncs all cores first. No slot is written twice, so it is safe to combine this group now.
            partials = [[workspace.read(slot + i * group, width) for i in range(count)] for slot in slots]
            self.store(g % launch.block_dim, first, self.ufunc.reduce(np.array(partials), axis=0))
