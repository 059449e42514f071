"""The host contexts and definitions, seen through sources/host.cpp and sources/defs.cpp."""

import struct
from array import array

import pytest

from opgen.harness.wire import DefRequest, NodeRequest, Tiling, WireAttr, WireTensor

INT64_MIN = -(2**63)
OUT = [[WireTensor()]]


def vector(length, **fields):
    return WireTensor((length,), "int64", **fields)


def seen(reply):
    return list(array("q", reply.tiling.data) if reply.tiling else reply.shapes[0][0])


def test_trap_3_instance_indices_skip_absent_inputs_and_count_members(ask):
    outputs = [[WireTensor(), WireTensor((4,))], [WireTensor()]]
    reply = ask(NodeRequest("Indices", "infershape", [[vector(10), vector(11)], [], [vector(12)]], outputs))
    assert reply.shapes == (((11, -9, 12, 12, -9, -9), ()), ((7,),))
    assert reply.dtypes is None


def test_trap_5_shapes_do_not_grow_or_check(ask):
    *facts, stale = seen(ask(NodeRequest("Shapes", "infershape", [[vector(2)]], OUT)))
    assert facts == [0, 25, INT64_MIN, 1, INT64_MIN]
    assert struct.pack("q", stale) == b"\xa5" * 8


@pytest.mark.parametrize(("private", "hidden"), [((), 11), ((("hidden", WireAttr("int", 12)),), 12)])
def test_trap_6_attributes_are_untyped_bytes(ask, private, hidden):
    attrs = [
        WireAttr("int", INT64_MIN),
        WireAttr("float", 1),
        WireAttr("string", "a b"),
        WireAttr("list_int", [3, -4]),
        WireAttr("list_float", []),
        WireAttr("list_bool", [False, True]),
        WireAttr("list_list_int", [[1], [5, 6]]),
    ]
    reply = ask(NodeRequest("Attrs", "infershape", [], OUT, attrs, private_attrs=private))
    assert seen(reply) == [INT64_MIN, 0x3F800000, ord(" "), -4, 0, 1, 6, hidden, 1]


def test_trap_7_only_known_and_declared_values_are_readable(ask):
    known = [[vector(1, value=[value])] for value in (5, 6, 7)]
    assert seen(ask(NodeRequest("Values", "infershape", known, OUT))) == [5, -9, -9]
    assert seen(ask(NodeRequest("Values", "tiling", known, OUT))) == [5, 6, -9]
    assert seen(ask(NodeRequest("Values", "tiling", [[vector(1)]] * 3, OUT))) == [-9, -9, -9]


def test_trap_8_tiling_buffers_are_poisoned_and_bounded(ask):
    reply = ask(NodeRequest("Forgetful", "tiling", [], OUT))
    assert reply.tiling == Tiling(key=2**64 - 1, block_dim=None, workspaces=(64, None), data=b"\xa5\xa5", unset=(1,))


def test_trap_9_tiling_needs_a_tiling_parse(ask):
    reply = ask(NodeRequest("Unparsed", "tiling", [[vector(1)]], OUT))
    assert not reply.ok
    assert "no TilingParse" in reply.log[0]


def test_trap_10_origin_and_storage_differ(ask):
    x = vector(32, storage_shape=(2, 16), format="FRACTAL_NZ", origin_format="ND")
    assert seen(ask(NodeRequest("Layout", "tiling", [[x]], [[vector(9)]]))) == [32, 2, 9, 1, 29, 2]


@pytest.mark.parametrize(
    ("chip", "expected"),
    [
        ({"soc": "ascend910b"}, [48, 24, 196352, 1, len("Ascend910B")]),
        ({"soc": "ascend910_93"}, [48, 24, 196352, 1, len("Ascend910_93")]),
        ({"soc": "ascend310p", "cores": 10, "ub_bytes": 4096}, [10, 10, 4096, 2, len("Ascend310P")]),
        ({"soc": "ascend950", "short_version": "Ascend910_95"}, [64, 32, 253952, 99999, len("Ascend910_95")]),
    ],
)
def test_trap_10_platforms(ask, chip, expected):
    assert seen(ask(NodeRequest("Platform", "tiling", [], OUT, **chip))) == expected


def test_trap_11_dtype_lists_are_columns_and_an_override_resets_the_kind(ask):
    chips = ask(DefRequest("Join")).definition["chips"]
    rows = {soc: [[dtype for dtype, _ in row] for row in chip["rows"]] for soc, chip in chips.items()}
    assert rows == {
        "ascend910b": [["float32", "float16", "float32"], ["int32", "int32", "int32"]],
        "ascend310p": [["float32", "float32", "float32"]],
        "ascend910": [],
    }
    assert chips["ascend910"]["problem"] == "bias's dtypes number 1, but earlier columns have 2"
    assert [chips[soc]["inputs"][1]["kind"] for soc in ("ascend910b", "ascend310p")] == ["optional", "required"]
    assert chips["ascend310p"]["config"] == {"opFile.value": "join"}
    assert chips["ascend910b"]["config"]["needCheckSupport.flag"] == "false"


def test_a_definition_keeps_its_attributes_and_defaults(ask):
    assert ask(DefRequest("Join")).definition["attrs"] == [
        {"name": "scale", "type": "float", "required": True},
        {"name": "epsilon", "type": "float", "required": False, "default": 1e-5},
        {"name": "mode", "type": "string", "required": False, "default": 'a"b'},
        {"name": "pads", "type": "list_list_int", "required": False, "default": [[1, 2], []]},
        {"name": "gains", "type": "list_float", "required": False, "default": [0.1, 2]},
        {"name": "flags", "type": "list_bool", "required": False, "default": [True, False]},
    ]


def test_lists_expand_to_their_cross_product(ask):
    definition = ask(DefRequest("Crossed")).definition
    assert definition["chips"]["ascend910b"]["rows"] == [
        ((dtype, layout), ("int64", "ND"), (dtype, "ND"))
        for dtype in ("float32", "int8")
        for layout in ("ND", "FRACTAL_NZ")
    ]
    assert definition["inputs"][1]["depend_scope"] == "tiling"


def test_registrations_merge_and_null_never_overwrites(ask):
    reply = ask(NodeRequest("Join", "infershape", [[vector(2), vector(3)], []], OUT))
    assert (reply.shapes, reply.dtypes) == ((((5,),),), (("int64",),))


def test_ranges_come_from_the_registered_function_or_else_from_infershape(ask):
    x = WireTensor((-1, 3), "int8", range=((2, 8), (3, 3)))
    assert ask(NodeRequest("Widen", "range", [[x]], OUT)).ranges == ((((0,), (8, 3, 2)),),)
    assert ask(NodeRequest("Widen", "range", [[vector(-1)]], OUT)).ranges == ((((0,), (-1, 0)),),)
    assert ask(NodeRequest("Join", "range", [[x]], OUT)).ranges == ((((6,), (24,)),),)


def test_each_error_is_logged_once_and_bare(ask):
    reply = ask(NodeRequest("Refuse", "tiling", [], OUT))
    assert (reply.status, reply.tiling) == (0xFFFFFFFF, None)
    assert reply.log == ('[0] is "bad"\n', '[0] is "bad"\n', "[1] too")
