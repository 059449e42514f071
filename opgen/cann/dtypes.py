"""Data types: their names, enum values, sizes and promotion."""

from __future__ import annotations

from typing import Literal, NamedTuple

Category = Literal["bool", "integer", "float", "complex", "other"]


class DType(NamedTuple):
    name: str
    enum: str  # the enumerator of ge::DataType
    code: int
    bits: int  # 0 if elements have no fixed size
    category: Category

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value of an integer dtype."""
        least = 0 if self.name.startswith("uint") else -(2 ** (self.bits - 1))
        return least, least + 2**self.bits - 1


DTYPES = {
    dtype.name: dtype
    for dtype in (
        DType("float32", "DT_FLOAT", 0, 32, "float"),
        DType("float16", "DT_FLOAT16", 1, 16, "float"),
        DType("int8", "DT_INT8", 2, 8, "integer"),
        DType("int32", "DT_INT32", 3, 32, "integer"),
        DType("uint8", "DT_UINT8", 4, 8, "integer"),
        DType("int16", "DT_INT16", 6, 16, "integer"),
        DType("uint16", "DT_UINT16", 7, 16, "integer"),
        DType("uint32", "DT_UINT32", 8, 32, "integer"),
        DType("int64", "DT_INT64", 9, 64, "integer"),
        DType("uint64", "DT_UINT64", 10, 64, "integer"),
        DType("float64", "DT_DOUBLE", 11, 64, "float"),
        DType("bool", "DT_BOOL", 12, 8, "bool"),
        DType("string", "DT_STRING", 13, 0, "other"),
        DType("dual_sub_int8", "DT_DUAL_SUB_INT8", 14, 8, "other"),
        DType("dual_sub_uint8", "DT_DUAL_SUB_UINT8", 15, 8, "other"),
        DType("complex64", "DT_COMPLEX64", 16, 64, "complex"),
        DType("complex128", "DT_COMPLEX128", 17, 128, "complex"),
        DType("qint8", "DT_QINT8", 18, 8, "other"),
        DType("qint16", "DT_QINT16", 19, 16, "other"),
        DType("qint32", "DT_QINT32", 20, 32, "other"),
        DType("quint8", "DT_QUINT8", 21, 8, "other"),
        DType("quint16", "DT_QUINT16", 22, 16, "other"),
        DType("resource", "DT_RESOURCE", 23, 64, "other"),
        DType("string_ref", "DT_STRING_REF", 24, 0, "other"),
        DType("dual", "DT_DUAL", 25, 40, "other"),
        DType("variant", "DT_VARIANT", 26, 64, "other"),
        DType("bfloat16", "DT_BF16", 27, 16, "float"),
        DType("undefined", "DT_UNDEFINED", 28, 0, "other"),
        DType("int4", "DT_INT4", 29, 4, "other"),
        DType("uint1", "DT_UINT1", 30, 1, "other"),
        DType("int2", "DT_INT2", 31, 2, "other"),
        DType("uint2", "DT_UINT2", 32, 2, "other"),
        DType("complex32", "DT_COMPLEX32", 33, 32, "complex"),
        DType("hifloat8", "DT_HIFLOAT8", 34, 8, "float"),
        DType("float8_e5m2", "DT_FLOAT8_E5M2", 35, 8, "float"),
        DType("float8_e4m3fn", "DT_FLOAT8_E4M3FN", 36, 8, "float"),
        DType("float8_e8m0", "DT_FLOAT8_E8M0", 37, 8, "float"),
        DType("float6_e3m2", "DT_FLOAT6_E3M2", 38, 6, "float"),
        DType("float6_e2m3", "DT_FLOAT6_E2M3", 39, 6, "float"),
        DType("float4_e2m1", "DT_FLOAT4_E2M1", 40, 4, "float"),
        DType("float4_e1m2", "DT_FLOAT4_E1M2", 41, 4, "float"),
    )
}
REAL_DTYPES = ("float16", "bfloat16", "float32", "float64")  # the floats that the host can read
BY_CODE = {dtype.code: dtype for dtype in DTYPES.values()}

_SPELLINGS = {
    **{name: name for name in DTYPES},
    **{dtype.enum.lower().removeprefix("dt_"): dtype.name for dtype in DTYPES.values()},
    "fp16": "float16",
    "half": "float16",
    "fp32": "float32",
    "fp64": "float64",
}


def find_dtype(spelling: str) -> str | None:
    """The canonical name for any usual spelling: `fp16`, `half`, `DT_FLOAT16`, `ge::DT_BF16`, `ACL_FLOAT`."""
    word = spelling.strip().lower().rpartition("::")[2]
    return _SPELLINGS.get(word.removeprefix("dt_").removeprefix("acl_"))
