#pragma once

#include "exe_graph/runtime/shape.h"

namespace Ops {
namespace Base {
bool IsUnknownRank(const gert::Shape& shape);
void SetUnknownRank(gert::Shape& shape);
// Whether some dim is -1, so false for an unknown rank.
bool IsUnknownShape(const gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);

// A scalar has the one axis 0.
template <typename Rank, typename Axis>
bool CheckAxisBounds(Rank rank, Axis axis)
{
    const auto count = static_cast<int64_t>(rank);
    const auto index = static_cast<int64_t>(axis);
    return index == 0 || (-count <= index && index < count);
}
}  // namespace Base
}  // namespace Ops
