#pragma once

#include "opdev/data_type_utils.h"

namespace op {
ge::AscendString ToString(const Shape& shape);
ge::AscendString ToString(const Strides& strides);
void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape);
void ToShape(const ShapeVector& dims, Shape& shape);
ShapeVector ToShapeVector(const Shape& shape);
bool CheckBroadcastShape(const Shape& self, const Shape& other);
bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& broadcastShape);
}  // namespace op
