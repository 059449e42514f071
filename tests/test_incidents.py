"""Five failures from the field, each put to the compiled code of the library's specs."""

import pytest

from tests.aclnn.library import api, engines, tensor


def node(op, layer, soc=None, attrs=None, **inputs):
    return engines().run({"op": op, "layer": layer, "soc": soc, "inputs": inputs, "attrs": attrs})


class TestListLimit:
    """Joining 192 tensors died in the kernel compiler, which takes 192 inputs, outputs and workspaces in all."""

    def concat(self, layer, soc, count):
        return node("ConcatD", layer, soc, {"concat_dim": 0, "N": count}, x=[tensor(2, 3)] * count)

    @pytest.mark.parametrize(
        ("soc", "most", "rule", "words"),
        [
            ("ascend910", 191, "max_kernel_args", "at most 192 on ascend910"),
            ("ascend910b", 32, "x.list.max", "at most 32"),
        ],
    )
    def test_tiling_names_the_chips_limit(self, soc, most, rule, words):
        assert self.concat("tiling", soc, most).ok
        refused = self.concat("tiling", soc, most + 1)
        assert refused.rule == rule
        assert words in refused.message

    def test_inference_refuses_only_what_no_chip_takes(self):
        assert self.concat("infershape", None, 1536).shapes == {"y": (3072, 3)}
        assert "1537" in self.concat("infershape", None, 1537).message

    def test_the_entry_splits_the_call_itself(self):
        tensors = [tensor(1, value=[i]) for i in range(192)]
        outcome = engines().run(api("Cat", "ascend910", tensors=tensors, dim=0, out=tensor(192)))
        assert [each.inputs for each in outcome.launches if each.op == "ConcatD"] == [191, 2]
        assert list(outcome.values["out"]) == list(range(192))


class TestRankLimit:
    """A limit of 8 dims had to be patched into InferShape, and again into tiling."""

    def grad(self, layer, *shapes):
        names = ("y_grad", "clamp_max_mask", "x_clamped_loss")
        return node("ActULQClampMaxGrad", layer, **{name: tensor(*s) for name, s in zip(names, shapes, strict=True)})

    @pytest.mark.parametrize("layer", ["infershape", "tiling"])
    def test_one_line_guards_both_layers(self, layer):
        assert self.grad(layer, *[[2] * 8] * 3).shapes == {"clamp_max_grad": ()}
        assert self.grad(layer, *[[2, 0]] * 3).ok
        refused = self.grad(layer, *[[2] * 9] * 3)
        assert refused.rule == "y_grad.rank.max"
        assert "y_grad has rank 9" in refused.message
        assert self.grad(layer, [2, 3], [1, 3], [2, 3]).rule == "broadcast"

    def test_dynamic_shapes_pass_unless_what_is_known_is_wrong(self):
        assert self.grad("infershape", [-2], [-1, 3], [2, -1]).ok
        assert self.grad("infershape", [-1, 3], [2, 3], [4, -1]).rule == "broadcast"
        assert self.grad("infershape", [-2], [-1] * 9, [-2]).rule == "clamp_max_mask.rank.max"


class TestSplit:
    """aclnnSplitTensor took outputs of mixed dtypes. Its example's double free is in aclnn/test_examples.py."""

    def split(self, soc, self_dtype, *dtypes):
        whole = tensor(len(dtypes), dtype=self_dtype, value=list(range(len(dtypes))))
        out = [tensor(1, dtype=dtype) for dtype in dtypes]
        return engines().run(api("SplitTensor", soc, self=whole, splitSections=1, dim=0, out=out))

    def test_the_outputs_share_one_dtype(self):
        assert self.split(None, "float32", "float16", "float16").ok
        refused = self.split(None, "float32", "float32", "float16")
        assert (refused.status, refused.rule) == (161002, "one_out_dtype")

    def test_dtypes_depend_on_the_chip(self):
        assert self.split("ascend950", "uint64", "uint64", "uint64").ok
        refused = self.split("ascend910b", "uint64", "uint64", "uint64")
        assert refused.rule == "self.dtype"
        assert "on ascend910b" in refused.message

    @pytest.mark.parametrize(("soc", "batches"), [("ascend910b", [32, 32, 6]), ("ascend950", [512, 8])])
    def test_batches_depend_on_the_chip(self, soc, batches):
        outcome = self.split(soc, "int32", *["int32"] * sum(batches))
        assert [each.outputs for each in outcome.launches if each.op == "SplitV"] == batches
        assert [list(each) for each in outcome.values["out"]] == [[i] for i in range(sum(batches))]


class TestUntakenBranch:
    """With flags unknown at compile time both branches were evaluated, and the untaken one read past its list."""

    def pick(self, layer, flags):
        lists = {"when_true": tensor(1, dtype="int32", value=[7]), "when_false": tensor(2, dtype="int32", value=[3, 4])}
        return node("PickDims", layer, flags=tensor(2, dtype="bool", value=flags), **lists)

    @pytest.mark.parametrize("layer", ["infershape", "tiling"])
    def test_only_the_taken_branch_can_fail(self, layer):
        assert self.pick(layer, [True, False]).shapes == {"y": (7, 4)}
        assert "when_true" in self.pick(layer, [True, True]).message

    def test_unknown_flags_leave_the_check_to_tiling(self):
        assert self.pick("infershape", None).shapes == {"y": (-1, -1)}
        assert not self.pick("tiling", None).ok


class TestScalars:
    """Max and Min failed on two scalars, and all arithmetic took the broadcast path for one."""

    @pytest.mark.parametrize("op", ["Maximum", "Minimum", "Add", "Sub", "Mul", "Div", "RealDiv"])
    def test_scalars_have_variants_of_their_own(self, op):
        for first, second, variant in (
            ([], [], "all_scalar"),
            ([1, 1], [1], "all_scalar"),
            ([], [4, 5], "some_scalar"),
            ([4, 5], [1, 1, 1], "some_scalar"),
            ([4, 5], [4, 5], "same_shape"),
            ([4, 1], [5], "broadcast"),
        ):
            assert node(op, "tiling", "ascend950", x1=tensor(*first), x2=tensor(*second)).tiling.variant == variant

    @pytest.mark.parametrize("op", ["Maximum", "Minimum"])
    def test_two_scalars_take_one_launch(self, op):
        outcome = engines().run(api(op, "ascend950", self=tensor(), other=tensor(), out=tensor()))
        assert [each.op for each in outcome.launches] == [op, "ViewCopy"]
