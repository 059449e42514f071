"""Tensor formats: their enum values, and which of them only the device uses."""

from __future__ import annotations

# In the order of ge::Format, whose enumerators are FORMAT_<name>. CANN 8.1 ends at C1HWC0.
_NAMES = """
    NCHW NHWC ND NC1HWC0 FRACTAL_Z NC1C0HWPAD NHWC1C0 FSR_NCHW FRACTAL_DECONV C1HWNC0 FRACTAL_DECONV_TRANSPOSE
    FRACTAL_DECONV_SP_STRIDE_TRANS NC1HWC0_C04 FRACTAL_Z_C04 CHWN FRACTAL_DECONV_SP_STRIDE8_TRANS HWCN NC1KHKWHWC0
    BN_WEIGHT FILTER_HWCK HASHTABLE_LOOKUP_LOOKUPS HASHTABLE_LOOKUP_KEYS HASHTABLE_LOOKUP_VALUE HASHTABLE_LOOKUP_OUTPUT
    HASHTABLE_LOOKUP_HITS C1HWNCoC0 MD NDHWC FRACTAL_ZZ FRACTAL_NZ NCDHW DHWCN NDC1HWC0 FRACTAL_Z_3D CN NC DHWNC
    FRACTAL_Z_3D_TRANSPOSE FRACTAL_ZN_LSTM FRACTAL_Z_G RESERVED ALL NULL ND_RNN_BIAS FRACTAL_ZN_RNN NYUV NYUV_A NCL
    FRACTAL_Z_WINO C1HWC0 FRACTAL_NZ_C0_16 FRACTAL_NZ_C0_32 FRACTAL_NZ_C0_2 FRACTAL_NZ_C0_4 FRACTAL_NZ_C0_8
"""
FORMATS = {name: code for code, name in enumerate(_NAMES.split())}
BY_CODE = {code: name for name, code in FORMATS.items()}

# Row-major data under a name for its axes. A spec's ND admits all of these.
PLAIN = ("NCHW", "NHWC", "ND", "CHWN", "HWCN", "NDHWC", "NCDHW", "DHWCN", "CN", "NC", "DHWNC", "NCL")

_SPELLINGS = {**{name.lower(): name for name in FORMATS}, "nz": "FRACTAL_NZ", "5hd": "NC1HWC0"}


def find_format(spelling: str) -> str | None:
    """The canonical name for any usual spelling: `nchw`, `NZ`, `ge::FORMAT_ND`, `ACL_FORMAT_ND`."""
    word = spelling.strip().lower().rpartition("::")[2]
    return _SPELLINGS.get(word.removeprefix("acl_").removeprefix("format_"))
