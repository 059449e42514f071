"""Thirty bugs that were fixed by hand in CANN's public operator repositories.

The cases are model-labelled from the fixing commits, and none was run on CANN. Each has a twin, a small change with
another result, so that neither a spec that refuses everything nor one that accepts everything can pass.
"""

from typing import NamedTuple


class Fix(NamedTuple):
    case: dict
    expect: dict
    change: dict  # the operands that the twin replaces
    twin_expect: dict

    @property
    def twin(self):
        sections = (key for key in ("inputs", "attrs", "args") if key in self.case)
        return self.case | {
            key: {name: self.change.get(name, value) for name, value in self.case[key].items()} for key in sections
        }


def tensor(*shape, dtype="float32", **facts):
    return {"shape": list(shape), "dtype": dtype, **facts}


def half(*shape, **facts):
    return tensor(*shape, dtype="float16", **facts)


def integer(value):
    return tensor(1, dtype="int32", value=[value])


def of_rank(rank, dtype="float32"):
    return tensor(*[2] * rank, dtype=dtype)


def infer(op, attrs=None, **inputs):
    return {"op": op, "layer": "infershape", "inputs": inputs, "attrs": attrs or {}}


def tiling(op, **inputs):
    return {"op": op, "layer": "tiling", "soc": "ascend950", "inputs": inputs}


def api(name, /, soc="ascend910b", **args):
    return {"api": f"aclnn{name}", "layer": "aclnn", "soc": soc, "args": args}


def gives(**shapes):
    return {"ok": True, "shapes": shapes}


def refused(rule):
    return {"ok": False, "rule": rule}


def invalid(rule):
    return {"status": 161002, "rule": rule}


def null(name):
    return {"status": 161001, "message_has": [name]}


OK = {"ok": True}
SUCCESS = {"status": 0}
MATRIX = tensor(2, 3)
NZ = half(16, 16, format="FRACTAL_NZ")
ONE = {"scalar": 1.0, "dtype": "float32"}

FIXES = {
    "rank_limit/Softsign": Fix(tiling("Softsign", x=of_rank(9)), refused("x.rank.max"), {"x": of_rank(8)}, OK),
    "rank_limit/Relu6Grad": Fix(
        tiling("Relu6Grad", gradients=tensor(2), features=of_rank(9)),
        refused("features.rank.max"), {"features": of_rank(8)}, OK),
    "rank_limit/AngleV2": Fix(tiling("AngleV2", x=of_rank(9)), refused("x.rank.max"), {"x": of_rank(8)}, OK),
    "rank_limit/AdaCast": Fix(
        tiling("AdaCast", x=of_rank(5, "uint16")), refused("x.rank.max"), {"x": of_rank(4, "uint16")}, OK),
    "layer_drift/InplaceUpdate": Fix(
        tiling("InplaceUpdate", x=tensor(4, 3), indices=tensor(2, dtype="int64"), v=MATRIX),
        refused("indices.dtype"), {"indices": tensor(2, dtype="int32")}, OK),
    "list_size/GetShape": Fix(
        tiling("GetShape", x=[of_rank(8)] * 17), refused("dim_count"), {"x": [of_rank(8)] * 16}, gives(y=[128])),
    "unknown_rank/GetShape": Fix(
        infer("GetShape", x=[MATRIX, tensor(-2)]), gives(y=[-1]), {"x": [of_rank(9), tensor(-2)]},
        refused("x.rank.max")),
    "unknown_dim/AdaptiveAvgPool3dGrad": Fix(
        infer("AdaptiveAvgPool3dGrad", {"data_format": "NCDHW"}, y_grad=tensor(-1, 3, 2, 2, 2),
              x=tensor(2, 3, 4, 4, 4)),
        gives(x_grad=[2, 3, 4, 4, 4]), {"y_grad": tensor(5, 3, 2, 2, 2)}, {"ok": False}),
    "dtype_list_drift/aclnnAddN": Fix(
        api("AddN", tensors=[tensor(2, 3, dtype="float64")] * 2, out=tensor(2, 3, dtype="float64")),
        invalid("tensors.dtype"), {"tensors": [MATRIX] * 2, "out": MATRIX}, SUCCESS),
    "dtype_condition/aclnnSeluBackward": Fix(
        api("SeluBackward", gradOutput=MATRIX, result=half(2, 3), gradInput=MATRIX),
        invalid("result.dtype"), {"result": MATRIX}, SUCCESS),
    "dtype_inference/SiluGrad": Fix(
        infer("SiluGrad", dy=half(2, 3), x=MATRIX), gives(dx=[2, 3]) | {"dtypes": {"dx": "float32"}},
        {"x": half(2, 3)}, OK | {"dtypes": {"dx": "float16"}}),
    "list_null/aclnnChunkCat": Fix(
        api("ChunkCat", tensors=None, dim=0, numChunks=2, out=MATRIX), null("tensors"), {"tensors": [MATRIX]}, SUCCESS),
    "list_mixed_dtype/aclnnSplitTensor": Fix(
        api("SplitTensor", self=tensor(4, 3), splitSections=2, dim=0, out=[MATRIX, half(2, 3)]),
        invalid("one_out_dtype"), {"out": [MATRIX, MATRIX]}, SUCCESS),
    "list_element_dtype/aclnnIndexPutImpl": Fix(
        api("IndexPutImpl", selfRef=tensor(4, 3), indices=[tensor(2)], values=MATRIX, accumulate=False, unsafe=False),
        invalid("index_dtype"), {"indices": [tensor(2, dtype="int64"), tensor(0)]}, SUCCESS),
    "empty_tensor/aclnnSoftmaxBackward": Fix(
        api("SoftmaxBackward", "ascend950", gradOutput=tensor(0, 4), output=tensor(2, 4), dim=1, out=tensor(2, 4)),
        invalid("broadcast"), {"output": tensor(0, 4), "out": tensor(0, 4)}, SUCCESS),
    "empty_tensor/aclnnCumprod": Fix(
        api("Cumprod", input=tensor(0, 3), dim=1, dtype="float32", out=tensor(0, 3)),
        SUCCESS | {"launches": {"Cumprod": {"max_count": 0}}}, {"dim": 2}, invalid("dim.max")),
    "empty_tensor/aclnnBaddbmm": Fix(
        api("Baddbmm", self=half(2, 3, 0), batch1=half(2, 3, 4), batch2=half(2, 4, 0), beta=ONE, alpha=ONE,
            out=half(2, 3, 0), cubeMathType=0),
        SUCCESS | {"launches": {"BatchAddMatMul": {"max_count": 0}}}, {"batch2": half(2, 5, 0)}, {"status": 161002}),
    "division_by_zero/RepeatInterleaveGrad": Fix(
        infer("RepeatInterleaveGrad", {"axis": 0}, y_grad=tensor(4, 3), repeats=integer(0)),
        refused("x_grad.shape"), {"repeats": integer(2)}, gives(x_grad=[2, 3])),
    "overflow/aclnnFlatten": Fix(
        api("Flatten", self=tensor(2**32, 2**32, 0), axis=2, out=tensor(0, 0)),
        {"status": 161002}, {"axis": 1, "out": tensor(2**32, 0)}, SUCCESS),
    "overflow/OneHot": Fix(
        tiling("OneHot", x=tensor(2**16, 2**16, dtype="int32"), depth=integer(2), on_value=tensor(1),
               off_value=tensor(1)),
        gives(y=[2**16, 2**16, 2]), {"x": tensor(2**31, 2**31, dtype="int32")}, {"ok": False}),
    "wrong_status/aclnnMean": Fix(
        api("Mean", self=None, dim=[0], keepDim=False, dtype="float32", out=tensor(3)),
        null("self"), {"self": MATRIX}, SUCCESS),
    "wrong_status/aclnnInplaceSinc": Fix(
        api("InplaceSinc", selfRef=None), null("selfRef"), {"selfRef": MATRIX}, SUCCESS),
    "logged_not_returned/aclnnChunkCat": Fix(
        api("ChunkCat", tensors=[tensor(2, 4)], dim=1, numChunks=2, out=tensor(2, 4)),
        invalid("dim.one_of"), {"dim": 0}, SUCCESS),
    "null_argument/aclnnUpsampleNearest2d": Fix(
        api("UpsampleNearest2d", self=tensor(1, 3, 4, 4, format="NCHW"), outputSize=None,
            out=tensor(1, 3, 8, 8, format="NCHW")),
        null("outputSize"), {"outputSize": [8, 8]}, SUCCESS),
    "wrong_message/aclnnSquare": Fix(
        api("Square", self=tensor(1, 2, 3, 4), out=tensor(1, 2, 3, 4, format="NCHW")),
        invalid("out.format") | {"message_has": ["ND", "NCHW"]}, {"out": tensor(1, 2, 3, 4)}, SUCCESS),
    "format/aclnnLogAddExp2": Fix(
        api("LogAddExp2", "ascend950", self=NZ, other=NZ, out=NZ),
        invalid("self.format"), dict.fromkeys(("self", "other", "out"), half(16, 16)), SUCCESS),
    "format/aclnnLogSumExp": Fix(
        api("LogSumExp", self=tensor(1, 2, 3, 4, format="NCHW"), dim=[1], keepDim=True,
            out=tensor(1, 1, 3, 4, format="NCHW")),
        SUCCESS, {"self": tensor(1, 2, 3, 4, format="NC1HWC0")}, invalid("self.format")),
    "scalar/ApplyKerasMomentum": Fix(
        tiling("ApplyKerasMomentum", var=tensor(), accum=tensor(), lr=tensor(1), grad=tensor(), momentum=tensor(1)),
        gives(var=[]), {"grad": tensor(2)}, refused("broadcast")),
    "attr_range/aclnnKlDiv": Fix(
        api("KlDiv", self=MATRIX, target=MATRIX, reduction=4, logTarget=False, out=tensor()),
        invalid("reduction.max"), {"reduction": 3}, SUCCESS),
    "broadcast/aclnnInplaceMaskedFillTensor": Fix(
        api("InplaceMaskedFillTensor", selfRef=tensor(1, 4), mask=tensor(3, 4, dtype="bool"), value=tensor()),
        invalid("selfRef.shape.given"), {"selfRef": tensor(3, 4), "mask": tensor(1, 4, dtype="bool")}, SUCCESS),
}  # fmt: skip
