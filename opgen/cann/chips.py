"""Chip families, as an operator definition names them."""

from __future__ import annotations

import re
from typing import NamedTuple

_MIB = 1024 * 1024


class Chip(NamedTuple):
    """A family, with the resources of the one model that the shim stands in for."""

    name: str
    short_version: str  # the platform's Short_SoC_version
    models: str  # a pattern for the names of the family's models
    cores: int  # vector cores
    ub_bytes: int  # as PlatformAscendC reports it
    lib_workspace: int


CHIPS = {
    chip.name: chip
    for chip in (
        Chip("ascend310p", "Ascend310P", r"ascend310p\d", 8, 262144, 2 * _MIB),
        Chip("ascend310b", "Ascend310B", r"ascend310b\d", 1, 262144, 2 * _MIB),
        Chip("ascend910", "Ascend910", r"ascend910(a|pro[ab]|premiuma)", 32, 262144, 2 * _MIB),
        Chip("ascend910b", "Ascend910B", r"ascend910b\d(c|-1)?", 48, 196352, 16 * _MIB),
        Chip("ascend910_93", "Ascend910_93", r"ascend910_93\d\d", 48, 196352, 16 * _MIB),
        Chip("ascend950", "Ascend950", r"ascend950(pr|dt)(_\w+)?|ascend910_95(\w\w)?", 64, 253952, 16 * _MIB),
        Chip("ascend350", "Ascend350", r"ascend350_\w+", 16, 253952, 16 * _MIB),
        Chip("ascend910_55", "Ascend910_55", r"ascend910_55\d\d", 64, 253952, 16 * _MIB),
        Chip("kirinx90", "KirinX90", "kirinx90", 1, 131072, 2 * _MIB),
        Chip("kirin9030", "Kirin9030", "kirin9030", 1, 131072, 2 * _MIB),
        Chip("mc62", "MC62", r"mc62\w+", 16, 253952, 16 * _MIB),
    )
}


def find_chip(spelling: str) -> str | None:
    """The family for any usual spelling of it or of one of its models: `Ascend910B`, `ascend910b3`, `Ascend950PR`."""
    word = spelling.strip().lower()
    if word in CHIPS:
        return word
    return next((chip.name for chip in CHIPS.values() if re.fullmatch(chip.models, word)), None)
