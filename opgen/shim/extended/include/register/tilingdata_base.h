// Tiling data that is declared by macros. Fields are aligned as in a struct, and the whole to 8 bytes.
#pragma once

#include "graph/ascend_string.h"

namespace optiling {
class TilingDef {};
}  // namespace optiling

namespace shim {
void SaveTilingData(void* to, size_t capacity, const void* from, size_t size);
}

#define BEGIN_TILING_DATA_DEF(name)                         \
    class alignas(8) name : public ::optiling::TilingDef {  \
    public:                                                 \
        size_t GetDataSize() const { return sizeof(name); } \
        void SaveToBuffer(void* to, size_t capacity) { ::shim::SaveTilingData(to, capacity, this, sizeof(name)); }

#define TILING_DATA_FIELD_DEF(type, field)             \
    void set_##field(type value) { field##_ = value; } \
    type get_##field() const { return field##_; }      \
    type field##_ = 0;

#define TILING_DATA_FIELD_DEF_ARR(type, count, field)                                          \
    void set_##field(const type* values) { std::memmove(field##_, values, sizeof(field##_)); } \
    type* get_##field() { return field##_; }                                                   \
    type field##_[count] = {};

#define TILING_DATA_FIELD_DEF_STRUCT(type, field) type field;

#define END_TILING_DATA_DEF \
    }                       \
    ;

// It tells the kernel's build the layout, and nothing on the host reads it.
#define REGISTER_TILING_DATA_CLASS(opType, name)
