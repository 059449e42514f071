// INFER_SHAPE and ADD_TO_LAUNCHER_LIST_AICORE: from an l0 function's arguments to a node, and to a step.
#include <cstring>

#include "definition.h"
#include "executor.h"
#include "opdev/make_op_executor.h"

namespace shim {
OpArg::OpArg(float value) : kind(kWord) { std::memcpy(&word, &value, sizeof(value)); }
OpArg::OpArg(double value) : kind(kWord) { std::memcpy(&word, &value, sizeof(value)); }

namespace {
template <typename Array>
Attr ArrayAttr(const void* pointer)
{
    const auto* array = static_cast<const Array*>(pointer);
    return array == nullptr ? ListAttr(nullptr, 0, 0) : ListAttr(array->GetData(), array->Size(), sizeof((*array)[0]));
}

Attr ToAttr(const OpArg& arg)
{
    const auto* scalar = static_cast<const aclScalar*>(arg.pointer);
    switch (arg.kind) {
        case OpArg::kWord: return BytesAttr(&arg.word, sizeof(arg.word));
        case OpArg::kText: return TextAttr(arg.pointer == nullptr ? "" : static_cast<const char*>(arg.pointer));
        case OpArg::kScalar: return BytesAttr(scalar->GetData(), scalar->Size());
        case OpArg::kInts: return ArrayAttr<aclIntArray>(arg.pointer);
        case OpArg::kFloats: return ArrayAttr<aclFloatArray>(arg.pointer);
        case OpArg::kBools: return ArrayAttr<aclBoolArray>(arg.pointer);
        default: Die("OP_ATTR was given a tensor or an untyped null");
    }
}

// Returns how many it appended. Null members of a list are dropped, as in CANN.
size_t AppendTensors(const OpArg& arg, Tensors& tensors)
{
    if (arg.kind != OpArg::kAbsent && arg.kind != OpArg::kTensor && arg.kind != OpArg::kTensorList) {
        Die("OP_INPUT and OP_OUTPUT take only tensors and tensor lists");
    }
    const size_t before = tensors.size();
    if (arg.pointer != nullptr && arg.kind == OpArg::kTensor) {
        tensors.push_back(&State(static_cast<const aclTensor*>(arg.pointer)));
    } else if (arg.pointer != nullptr) {
        const auto& list = *static_cast<const aclTensorList*>(arg.pointer);
        for (uint64_t i = 0; i < list.Size(); ++i) {
            if (list[i] != nullptr) {
                tensors.push_back(&State(list[i]));
            }
        }
    }
    return tensors.size() - before;
}

struct Launch {
    Launch(uint32_t opType, std::initializer_list<OpArgs> args) : impl(OpById(opType))
    {
        node.impl = &impl;
        for (const OpArgs& group : args) {
            for (const OpArg& arg : group.items) {
                if (group.role == OpArgs::kInputs) {
                    node.inputCounts.push_back(AppendTensors(arg, step.inputs));
                } else if (group.role == OpArgs::kOutputs) {
                    node.outputCounts.push_back(AppendTensors(arg, step.outputs));
                } else if (group.role == OpArgs::kAttrs) {
                    node.attrs.push_back(ToAttr(arg));
                }
            }
        }
        node.tensors.reserve(step.inputs.size() + step.outputs.size());
        for (const Tensors* side : {&step.inputs, &step.outputs}) {
            for (const TensorObject* tensor : *side) {
                node.tensors.push_back({tensor->originShape, tensor->storageShape, tensor->dtype, tensor->storageFormat,
                                        tensor->originFormat, tensor->GetData(),
                                        tensor->GetPlacement() != gert::kOnHost});
                foreign = foreign || tensor->foreign;
            }
        }
        for (const TensorObject* output : step.outputs) {
            State(output).foreign = foreign;
        }
    }

    OpImpl& impl;
    NodeSpec node;
    Step step;
    bool foreign = false;  // some shape is unknown, so no host function can be run
};

size_t CountOf(const NodeSpec& node, const ChipDefinition& chip, size_t operand)
{
    const bool isInput = operand < chip.inputs.size();
    const auto& counts = isInput ? node.inputCounts : node.outputCounts;
    const size_t ir = isInput ? operand : operand - chip.inputs.size();
    return ir < counts.size() ? counts[ir] : 0;
}

bool MatchesRow(const Launch& launch, const ChipDefinition& chip, const std::vector<int64_t>& row)
{
    const TensorSpec* tensor = launch.node.tensors.data();
    for (size_t operand = 0; operand < chip.Size(); ++operand) {
        const int64_t dtype = row[2 * operand];
        const int64_t format = row[2 * operand + 1];
        for (size_t left = CountOf(launch.node, chip, operand); left > 0; --left, ++tensor) {
            const bool dtypeFits = tensor->dtype == dtype || (launch.foreign && tensor->dtype == ge::DT_UNDEFINED);
            const bool formatFits =
                tensor->format == format || (format == ge::FORMAT_ND && !op::IsPrivateFormat(tensor->format));
            if (!dtypeFits || !formatFits) {
                return false;
            }
        }
    }
    return true;
}

// Why the chip has no kernel for the launch; empty if it has one.
std::string MissingKernel(const Launch& launch, const ChipDefinition& chip)
{
    if (launch.node.inputCounts.size() > chip.inputs.size() || launch.node.outputCounts.size() > chip.outputs.size()) {
        return "the launch has more operands than the definition";
    }
    for (size_t operand = 0; operand < chip.Size(); ++operand) {
        const ParamData& param = chip.Operand(operand);
        const size_t count = CountOf(launch.node, chip, operand);
        if ((param.option == ops::REQUIRED && count == 0) || (param.option != ops::DYNAMIC && count > 1)) {
            return param.name + " was given " + std::to_string(count) + " tensors";
        }
    }
    for (const auto& row : chip.rows) {
        if (MatchesRow(launch, chip, row)) {
            return "";
        }
    }
    std::string given;
    for (size_t i = 0; i < launch.node.tensors.size() && i < 16; ++i) {
        const TensorSpec& tensor = launch.node.tensors[i];
        given += std::string(i == 0 ? "" : ", ") + op::ToString(tensor.dtype).GetString() + " " +
                 ge::GetFormatName(tensor.format);
    }
    return chip.problem.empty() ? "no row of the definition matches " + given : chip.problem;
}

std::string MissingKernel(const Launch& launch)
{
    const Definition* definition = FindDefinition(launch.impl);
    if (definition == nullptr) {
        return "";
    }
    for (const ChipDefinition& chip : definition->chips) {
        if (chip.soc == CurrentChip().name ||
            (chip.soc == "ascend910_95" &&
             op::GetCurrentPlatformInfo().GetSocVersion() == op::SocVersion::ASCEND910_95)) {
            return MissingKernel(launch, chip);
        }
    }
    return "the definition has no config for this chip";
}

void RunKernel(const Step& step)
{
    std::vector<KernelTensor> tensors;
    for (const Tensors* side : {&step.inputs, &step.outputs}) {
        for (const TensorObject* tensor : *side) {
            tensors.push_back({tensor->Address(), tensor->viewShape, tensor->dtype});
        }
    }
    const size_t inputs = step.inputs.size();
    const TilingResult& tiling = step.tiling;
    step.kernel({tensors.data(), inputs, tensors.data() + inputs, step.outputs.size(), tiling.data.data(),
                 tiling.data.size(), tiling.key, tiling.blockDim});
}

bool IsAddressable(const NodeSpec& node)
{
    for (const TensorSpec& tensor : node.tensors) {
        if (ElementSize(tensor.dtype) == 0) {
            return false;
        }
    }
    return true;
}
}  // namespace

aclnnStatus InferLaunchShapes(uint32_t opType, std::initializer_list<OpArgs> args)
{
    const Launch launch(opType, args);
    if (launch.foreign) {
        return ACLNN_SUCCESS;
    }
    CHECK_COND(launch.impl.inferShape != nullptr, ACLNN_ERR_INNER_INFERSHAPE_ERROR, "%s has no InferShape.",
               launch.impl.type.c_str());
    Node node(launch.node, Node::Stage::kInference);
    CHECK_COND(node.InferShape() == ge::GRAPH_SUCCESS, ACLNN_ERR_INNER_INFERSHAPE_ERROR, "InferShape of %s failed.",
               launch.impl.type.c_str());
    for (size_t i = 0; i < launch.step.outputs.size(); ++i) {
        State(launch.step.outputs[i]).SetDenseShape(node.Output(i).GetOriginShape());
    }
    return ACLNN_SUCCESS;
}

aclnnStatus AddLaunch(uint32_t opType, aclOpExecutor* executor, std::initializer_list<OpArgs> args)
{
    Launch launch(opType, args);
    Step& step = launch.step;
    std::string refusal = MissingKernel(launch);
    if (refusal.empty() && launch.impl.tiling != nullptr && !launch.foreign) {
        step.tiled = Node(launch.node, Node::Stage::kLaunchTiling).Tile(step.tiling) == ge::GRAPH_SUCCESS;
        refusal = step.tiled ? "" : "its tiling failed";
    }
    if (!refusal.empty()) {
        LogError(launch.impl.type + " cannot be launched on " + CurrentChip().name + ": " + refusal);
        TraceLaunch(launch.impl.type.c_str(), step, true);
        return ACLNN_ERR_INNER;
    }
    step.kernel = launch.impl.kernel;
    step.run = step.kernel != nullptr && !launch.foreign && IsAddressable(launch.node) ? RunKernel : nullptr;
    State(executor).Add(launch.impl.type.c_str(), step);
    return ACLNN_SUCCESS;
}

const aclTensor* RecordForeignLaunch(const char* name, const aclTensor* const* tensors, size_t count,
                                     aclOpExecutor* executor)
{
    Step step;
    for (size_t i = 0; i < count; ++i) {
        AppendTensors(tensors[i], step.inputs);
    }
    TensorObject& result = State(executor->AllocTensor({ge::UNKNOWN_DIM_NUM}, ge::DT_UNDEFINED));
    result.foreign = true;
    step.outputs.push_back(&result);
    State(executor).Add(name, step);
    return &result;
}

const aclTensor* RecordForeignLaunch(const char* name, std::initializer_list<const aclTensor*> tensors,
                                     aclOpExecutor* executor)
{
    return RecordForeignLaunch(name, tensors.begin(), tensors.size(), executor);
}
}  // namespace shim
