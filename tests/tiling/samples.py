"""Requests for the planners: built from shapes, or drawn at random."""

import random
from math import prod

from opgen.cann.chips import CHIPS
from opgen.ir.kinds import KINDS
from opgen.verify.plans import Operand, Operands, Platform
from tests.tiling.planner import Request

PLATFORMS = {chip.name: Platform(chip.cores, chip.ub_bytes, chip.lib_workspace) for chip in CHIPS.values()}
ASCEND910B = PLATFORMS["ascend910b"]
WHOLE_BYTES = (8, 16, 32, 64, 128)
ODD_WIDTHS = (1, 2, 4, 6, 40)


def request(kind, inputs, outputs, axes=(), bits=32, buffers=0, platform=ASCEND910B):
    """A request whose operands, given as shapes or None, all have one dtype."""
    groups = ([None if shape is None else Operand(shape, bits) for shape in group] for group in (inputs, outputs))
    return Request(kind, Operands(*groups, buffers), tuple(axes), platform)


class Sampler:
    """Draws requests of up to about `size(rng, platform)` elements."""

    def __init__(self, seed, size, odd_widths=False, real_chips_only=False):
        self.rng = random.Random(seed)
        self.size = size
        self.odd_widths = odd_widths
        self.real_chips_only = real_chips_only

    def draw(self, kind, count):
        return [self._request(kind) for _ in range(count)]

    def _request(self, kind):
        rng = self.rng
        if self.real_chips_only or rng.random() < 0.3:
            platform = rng.choice(list(PLATFORMS.values()))
        else:
            platform = Platform(rng.choice([1, 2, 3, 5, 7, 13]), rng.choice([2048, 5000, 8192, 20000]), 64)
        self.widths = WHOLE_BYTES + (ODD_WIDTHS if self.odd_widths and KINDS[kind].limits.sub_byte else ())
        inputs, outputs, axes = getattr(self, f"_{kind}")(self._shape(self.size(rng, platform)))
        return Request(kind, Operands(inputs, outputs, rng.choice([0, 0, 1, 3])), axes, platform)

    def _shape(self, size):
        rng = self.rng
        weights = [rng.choice([0, 1, 1, 1, 3]) * rng.random() for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 4, 6, 8]))]
        shape = [int(size ** (weight / (sum(weights) or 1))) for weight in weights]
        if shape:
            longest = shape.index(max(shape))
            shape[longest] = max(1, int(size) // (prod(shape) // shape[longest]))
        if shape and rng.random() < 0.05:
            shape[rng.randrange(len(shape))] = 0
        return tuple(shape)

    def _operands(self, shapes):
        """The shapes with random dtypes, and sometimes an absent operand among them."""
        operands = [Operand(shape, self.rng.choice(self.widths)) for shape in shapes]
        if len(operands) < 8 and self.rng.random() < 0.15:
            operands.insert(self.rng.randint(0, len(operands)), None)
        return operands

    def _outputs(self, shape):
        return self._operands([shape] * self.rng.choice([1, 1, 2]))

    def _elementwise(self, shape):
        others = [self.rng.choice([shape, shape, (prod(shape),), (), (1,)]) for _ in range(self.rng.randint(0, 3))]
        return self._operands([shape, *others]), self._outputs(shape), ()

    def _broadcast(self, shape):
        rng = self.rng
        shapes = []
        for _ in range(rng.choice([1, 2, 2, 2, 3, 8])):
            kept = rng.choice([0, 0.6, 0.6, 1])
            dims = tuple(dim if rng.random() < kept else 1 for dim in shape)
            shapes.append(dims[rng.choice([0, 0, rng.randint(0, len(shape))]) :])
        return self._operands(shapes), self._outputs(shape), ()

    def _reduce(self, shape):
        axes = tuple(axis for axis in range(len(shape)) if self.rng.random() < 0.5)
        kept = tuple(dim for axis, dim in enumerate(shape) if axis not in axes)
        return self._operands([shape] * self.rng.choice([1, 1, 2])), self._outputs(kept), axes

    def _concat(self, shape):
        rng = self.rng
        shape = shape or (1,)
        axis, bits = rng.randrange(len(shape)), rng.choice(self.widths)
        before, length, after = shape[:axis], shape[axis], shape[axis + 1 :]
        if 0 < length <= 60 and rng.random() < 0.3:
            shapes = [before + after] * length  # stacking
        else:
            ends = [*sorted(rng.randint(0, length) for _ in range(rng.choice([0, 1, 2, 5, 40]))), length]
            shapes = [(*before, end - begin, *after) for begin, end in zip([0, *ends], ends, strict=False)]
        return [Operand(member, bits) for member in shapes], [Operand(shape, bits)], (axis,)

    def _split(self, shape):
        members, whole, axes = self._concat(shape)
        return whole, members, axes


def small(rng, platform):
    return rng.choice([20, 500, 5000, 20000])


def any_size(rng, platform):
    return 2 ** rng.uniform(0, 55.9)


def barely_enough(rng, platform):
    """About 20 units of some dtype for each core, where one unit more or less weighs most."""
    return platform.cores * rng.choice([2, 4, 8, 16, 16, 32, 32, 64]) * rng.uniform(20, rng.choice([20.2, 22, 60]))
