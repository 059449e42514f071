// A prototype is only compiled: repeated names, unknown attribute types and ill-typed defaults are errors.
#pragma once

#include "graph/operator.h"

namespace ge {
struct OpReg {
    void N() const {}
};
}  // namespace ge

// Each link of the chain ends one member function and opens the next.
#define SHIM_PROTO_LINK(member) \
    N();                        \
    }                           \
    void member()               \
    {                           \
        ::ge::OpReg()

#define REG_OP(x)                     \
    namespace op {                    \
    class x : public ::ge::Operator { \
        void Begin_()                 \
        {                             \
            ::ge::OpReg()
#define INPUT(x, t) SHIM_PROTO_LINK(Input_##x)
#define OPTIONAL_INPUT(x, t) SHIM_PROTO_LINK(Input_##x)
#define DYNAMIC_INPUT(x, t) SHIM_PROTO_LINK(Input_##x)
#define OUTPUT(x, t) SHIM_PROTO_LINK(Output_##x)
#define DYNAMIC_OUTPUT(x, t) SHIM_PROTO_LINK(Output_##x)
#define DATATYPE(x, t) SHIM_PROTO_LINK(DataType_##x)
#define ATTR(x, Type, ...)       \
    N();                         \
    (void)Op##Type(__VA_ARGS__); \
    ::ge::OpReg().SHIM_PROTO_LINK(Attr_##x)
#define REQUIRED_ATTR(x, Type) \
    N();                       \
    (void)sizeof(Op##Type);    \
    ::ge::OpReg().SHIM_PROTO_LINK(Attr_##x)
#define OP_END_FACTORY_REG(x)                                   \
    N();                                                        \
    }                                                           \
    }                                                           \
    ;                                                           \
    static_assert(sizeof(x) != 0, "the name must be REG_OP's"); \
    }
