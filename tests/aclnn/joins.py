"""Random calls of the four list entries, each with NumPy's answer."""

import numpy as np

from opgen.reference.calls import Call, Tensor

ENTRIES = ("Cat", "Stack", "SplitTensor", "SplitWithSize")
_MIXED = ("int8", "uint8", "int16", "int32", "float32")


def limit(operator, soc):
    """The longest list of one launch, as the vendor's sources have it."""
    if soc == "ascend950":
        return 512 if operator == "SplitV" else 1536
    return 191 if (operator, soc) == ("ConcatD", "ascend910") else 32


def first_operator(entry):
    return {"Cat": "ConcatD", "Stack": "Pack"}.get(entry, "SplitV")


class Joins:
    def __init__(self, seed):
        self._rng = np.random.default_rng(seed)

    def call(self, entry, soc, count):
        """A call whose list has `count` members that reach a kernel, and the flat contents of its outputs."""
        args, expected = getattr(self, f"_{entry.lower()}")(count, int(self._rng.integers(-2, 2)))
        return Call(f"aclnn{entry}", "aclnn", soc, args), expected

    def _array(self, shape, dtype):
        return self._rng.integers(0, 127, shape).astype(dtype)

    def _view(self, shape, dtype, value=None):
        """Dense, transposed or with gaps, and at an offset."""
        rows = shape[0]
        dense = [int(np.prod(shape[i + 1 :])) for i in range(len(shape))]
        transposed = [1, *(stride * rows for stride in dense[1:])]
        strides = (None, None, tuple(transposed), tuple(2 * each for each in dense))[self._rng.integers(4)]
        offset = int(self._rng.integers(3)) if strides else 0
        return Tensor(tuple(shape), dtype, value=value, strides=strides, offset=offset)

    def _input(self, array):
        return self._view(array.shape, array.dtype.name, tuple(array.ravel().tolist()))

    def _mixed(self, shapes):
        return [self._array(shape, self._rng.choice(_MIXED)) for shape in shapes]

    def _cat(self, count, dim):
        sizes = [*self._rng.integers(1, 3, count), *[0] * (1 + count // 8)]
        self._rng.shuffle(sizes)
        arrays = self._mixed([_shape(dim, size) for size in sizes])
        whole = np.concatenate(arrays, dim).astype("float32")
        tensors = [*map(self._input, arrays)]
        tensors.insert(len(tensors) // 2, Tensor((0,), "float16", value=()))  # a placeholder, of another rank
        return {"tensors": tuple(tensors), "dim": dim, "out": self._view(whole.shape, "float32")}, _flat(whole)

    def _stack(self, count, dim):
        arrays = self._mixed([(2, 2)] * count)
        whole = np.stack(arrays, dim).astype("float32")
        args = {"tensors": tuple(map(self._input, arrays)), "dim": dim, "out": self._view(whole.shape, "float32")}
        return args, _flat(whole)

    def _split(self, sizes, dim, dtypes):
        whole = self._array(_shape(dim, sum(sizes)), "int32")
        pieces = np.split(whole, np.cumsum(sizes)[:-1], dim)
        out = tuple(self._view(piece.shape, str(self._rng.choice(dtypes))) for piece in pieces)
        return {"self": self._input(whole), "dim": dim, "out": out}, [_flat(piece) for piece in pieces]

    def _splittensor(self, count, dim):
        args, expected = self._split([2] * (count - 1) + [int(self._rng.integers(1, 3))], dim, ["float32"])
        return args | {"splitSections": 2}, expected

    def _splitwithsize(self, count, dim):
        sizes = [1, *self._rng.integers(0, 3, count - 1).tolist()]
        args, expected = self._split(sizes, dim, _MIXED)
        return args | {"splitSize": tuple(sizes)}, expected


def _shape(dim, size):
    return (int(size), 2) if dim % 2 == 0 else (2, int(size))


def _flat(array):
    return array.ravel().tolist()
