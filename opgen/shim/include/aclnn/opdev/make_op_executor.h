#pragma once

#include "opdev/op_executor.h"
#include "opdev/platform.h"

using namespace std;  // as CANN's header does

namespace shim {
aclnnStatus InferLaunchShapes(uint32_t opType, std::initializer_list<OpArgs> args);
aclnnStatus AddLaunch(uint32_t opType, aclOpExecutor* executor, std::initializer_list<OpArgs> args);
}  // namespace shim

#define CREATE_EXECUTOR() UniqueExecutor(__func__)
#define INFER_SHAPE(type, ...) ::shim::InferLaunchShapes(type##OpTypeId(), {__VA_ARGS__})
#define ADD_TO_LAUNCHER_LIST_AICORE(type, ...) ::shim::AddLaunch(type##OpTypeId(), executor, {__VA_ARGS__})
