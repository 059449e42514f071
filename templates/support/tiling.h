// What guard functions and generated tilings need beyond the operands: the platform, and handing results over.
#pragma once

#include "chip.h"
#include "host.h"
#include "plan.h"
#include "tiling/platform/platform_ascendc.h"

namespace opgen {

using TilingTensor = NodeTensor<gert::TilingContext>;

// The chip is read once, when the kernel is loaded, as that takes a lock and the heap.
struct CompileInfo {
    Chip chip = Chip::unread;
};

inline ge::graphStatus ParseCompileInfo(gert::TilingParseContext* context)
{
    CompileInfo* const info = context->GetCompiledInfo<CompileInfo>();
    Soc soc = SocOf(context->GetPlatformInfo());
    if (info != nullptr) {
        info->chip = soc.Known() ? soc.Value() : Chip::unread;
    }
    return ge::GRAPH_SUCCESS;
}

inline Chip ParsedChip(const gert::TilingContext* context)
{
    const CompileInfo* const info = context->GetCompileInfo<CompileInfo>();
    return info != nullptr ? info->chip : Chip::unread;
}

inline Soc SocOf(const gert::TilingContext* context, Chip chip) { return chip != Chip::unread ? Soc(chip) : SocOf(context->GetPlatformInfo()); }

// Read on every launch, as a stream may be limited to fewer cores. All zero if there is no platform.
inline plan::Platform PlatformOf(const gert::TilingContext* context)
{
    if (context->GetPlatformInfo() == nullptr) {
        return plan::Platform{0, 0, 0};
    }
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
    return plan::Platform{platform.GetCoreNumAiv(), static_cast<int64_t>(ubBytes), platform.GetLibApiWorkSpaceSize()};
}

// Stores a value in a plain field. One that has failed, as a let may on a path that does not use it, is left at zero.
inline void Keep(int64_t& field, Int value) { field = value.Known() ? value.Value() : 0; }
inline void Keep(int64_t& field, Bool value) { field = Holds(value) ? 1 : 0; }

template <class Plain>
void Keep(Plain& field, Maybe<Plain> value)
{
    if (value.Known()) {
        field = value.Value();
    }
}

template <class Plain, size_t InPlace, class L, class T>
void Keep(Buffer<Plain, InPlace>& field, const Sequence<L, T>& list)
{
    field.clear();
    for (int64_t i = 0; i < list.Size() && field.push_back(Plain()); ++i) {
        Keep(field[static_cast<size_t>(i)], list.At(i));
    }
}

template <size_t Count, class L>
void Keep(int64_t (&field)[Count], const Sequence<L, Int>& list)
{
    for (size_t i = 0; i < Count; ++i) {
        Keep(field[i], static_cast<int64_t>(i) < list.Size() ? list.At(static_cast<int64_t>(i)) : Int(0));
    }
}

// A tensor as a planner takes it. A private format is planned as it is stored.
inline plan::Operand OperandOf(const TilingTensor& tensor)
{
    if (!tensor.Known()) {
        return plan::Operand{nullptr, 0, 0};
    }
    const gert::Shape& shape = Holds(IsPlain(tensor.StorageFormat())) ? tensor.Raw()->GetOriginShape() : tensor.Raw()->GetStorageShape();
    return plan::Operand{&shape[0], shape.GetDimNum(), FactsOf(tensor.Dtype().Value()).bits};
}

// The operands of a planner, with lists flattened. The guards have seen to it that there are at most `Most`.
template <size_t Most>
class Streamed {
public:
    template <class... Tensors>
    explicit Streamed(const Tensors&... tensors)
    {
        const int inOrder[] = {0, (Add(tensors), 0)...};
        (void)inOrder;
    }
    const plan::Operand* Data() const { return operands_; }
    size_t Size() const { return size_; }

private:
    void Add(const TilingTensor& tensor)
    {
        if (size_ < Most) {
            operands_[size_++] = OperandOf(tensor);
        }
    }
    void Add(const NodeTensors<gert::TilingContext>& tensors)
    {
        for (const int64_t i : Indices(tensors.Len())) {
            Add(tensors.At(i));
        }
    }

    plan::Operand operands_[Most];
    size_t size_ = 0;
};

template <size_t Inputs, size_t Outputs>
plan::Operands OperandsOf(const Streamed<Inputs>& inputs, const Streamed<Outputs>& outputs, Int buffers)
{
    return plan::Operands{inputs.Data(), inputs.Size(), outputs.Data(), outputs.Size(), buffers.Value()};
}

template <class L>
uint32_t AxisMask(const Sequence<L, Int>& axes)
{
    uint32_t mask = 0;
    for (const int64_t i : Indices(axes.Len())) {
        mask |= UINT32_C(1) << axes.At(i).Value();
    }
    return mask;
}

inline plan::Plan NoPlan(const char* reason) { return plan::Plan{reason, 0, 0, 0}; }

inline plan::Plan PlanOf(Int key, Int blockDim, Int workspace)
{
    return plan::Plan{nullptr, static_cast<uint64_t>(key.Value()), static_cast<uint32_t>(blockDim.Value()), static_cast<uint64_t>(workspace.Value())};
}

// The context's tiling data with every byte zero, which CANN does not see to. Null if there is no room for it.
template <class Data>
Data* ZeroedTilingData(gert::TilingContext* context)
{
    Data* const data = context->GetTilingData<Data>();
    if (data != nullptr) {
        std::memset(static_cast<void*>(data), 0, sizeof(Data));
    }
    return data;
}

// Sets the key, the block dim and the workspace. A kernel whose cores wait for one another needs them all at once.
inline bool Commit(gert::TilingContext* context, const plan::Plan& plan, bool coresWait)
{
    size_t* const workspace = context->GetWorkspaceSizes(1);
    if (workspace == nullptr) {
        return false;
    }
    *workspace = plan.workspace;
    return context->SetTilingKey(plan.key) == ge::GRAPH_SUCCESS && context->SetBlockDim(plan.blockDim) == ge::GRAPH_SUCCESS && (!coresWait || context->SetScheduleMode(1) == ge::GRAPH_SUCCESS);
}

} // namespace opgen
