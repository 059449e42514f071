// Both phases of an aclnn API, called as a user's program calls them.
#include "../runtime/executor.h"
#include "call.h"
#include "shim/glue.h"

namespace shim {
namespace {
// A case that needs more memory than this is checked but gets no values.
constexpr uint64_t kMemoryLimit = uint64_t{1} << 30;

struct Api {
    const char* name;
    PhaseOne first;
    PhaseTwo second;
};

std::vector<Api>& Apis()
{
    static std::vector<Api> apis;
    return apis;
}

const Api& FindApi(const std::string& name)
{
    for (const Api& api : Apis()) {
        if (name == api.name) {
            return api;
        }
    }
    throw BadRequest{"no API is registered as " + name};
}

template <typename Positions>
bool Contains(const Positions& positions, size_t position)
{
    for (const size_t each : positions) {
        if (each == position) {
            return true;
        }
    }
    return false;
}

bool CanCompute(const Call& call)
{
    uint64_t bytes = 0;
    for (const Call::Member& member : call.members) {
        const TensorObject* tensor = member.tensor;
        if (tensor == nullptr) {
            continue;
        }
        if (!(member.hasValue || Contains(call.outputs, member.argument)) || ElementSize(tensor->dtype) == 0 ||
            !tensor->FitsStorage()) {
            return false;
        }
        if (!tensor->IsEmpty()) {
            bytes = AddSizes(AddSizes(bytes, tensor->StorageBytes()), tensor->Numel());
        }
    }
    if (bytes > kMemoryLimit || call.executor == nullptr || !State(call.executor).CanCompute(kMemoryLimit)) {
        return false;
    }
    // An in-place argument that comes without contents, and that no launch writes, has none to report.
    for (const Call::Member& member : call.members) {
        if (member.tensor != nullptr && !member.tensor->IsEmpty() && !member.tensor->storage->defined) {
            return false;
        }
    }
    return true;
}

void FillTensors(const Call& call)
{
    for (const Call::Member& member : call.members) {
        if (member.tensor == nullptr) {
            continue;
        }
        member.tensor->storage->Allocate(member.tensor->IsEmpty() ? 0 : member.tensor->StorageBytes());
        ViewCursor cursor(*member.tensor);
        for (size_t i = 0; i < member.value.size() && !member.tensor->IsEmpty(); ++i) {
            Store(cursor.Next(), member.tensor->dtype, member.value[i]);
        }
    }
}

void WriteElement(const Number& number, ge::DataType dtype, Json& json)
{
    if (op::IsComplexType(dtype)) {
        json.Open('{').Key("real").Real(number.real).Key("imag").Real(number.imag).Close('}');
    } else if (dtype == ge::DT_BOOL && number.bits <= 1) {
        json.Bool(number.bits == 1);
    } else if (number.kind == Number::kReal) {
        json.Real(number.real);
    } else {
        number.kind == Number::kSigned ? json.Int(static_cast<int64_t>(number.bits)) : json.Unsigned(number.bits);
    }
}

void WriteContents(const TensorObject* tensor, Json& json)
{
    if (tensor == nullptr) {
        json.Null();
        return;
    }
    json.Open('[');
    ViewCursor cursor(*tensor);
    for (int64_t left = tensor->IsEmpty() ? 0 : tensor->Numel(); left > 0; --left) {
        WriteElement(Load(cursor.Next(), tensor->dtype), tensor->dtype, json);
    }
    json.Close(']');
}

void WriteValues(const Call& call, Json& json)
{
    json.Key("values").Open('[');
    for (const size_t output : call.outputs) {
        const bool isList = Contains(call.lists, output);
        const size_t before = json.text.size();
        if (isList) {
            json.Open('[');
        }
        for (const Call::Member& member : call.members) {
            if (member.argument == output) {
                WriteContents(member.tensor, json);
            }
        }
        if (isList) {
            json.Close(']');
        } else if (json.text.size() == before) {
            json.Null();
        }
    }
    json.Close(']');
}

int32_t RunPhaseTwo(const Api& api, const Call& call, Json& reply)
{
    const bool computes = CanCompute(call);
    CurrentTrace().dryRun = !computes;
    if (computes) {
        FillTensors(call);
    }
    // The shim keeps nothing in the workspace, so any address will do.
    char workspace = 0;
    const int32_t status =
        api.second(call.workspaceSize == 0 ? nullptr : &workspace, call.workspaceSize, call.executor, nullptr);
    if (computes && status == ACLNN_SUCCESS) {
        WriteValues(call, reply);
    }
    return status;
}
}  // namespace

int RegisterApi(const char* name, PhaseOne first, PhaseTwo second)
{
    Apis().push_back({name, first, second});
    return 0;
}

void AnswerApi(Tokens& tokens, Json& reply)
{
    const Api& api = FindApi(tokens.ReadText());
    SelectChip(tokens);
    Trace& trace = CurrentTrace();
    trace.launches.text.clear();
    trace.dfxArguments = -1;
    Call call(tokens);
    int32_t status = api.first(call);
    if (call.workspaceSize != kPoisonWord) {
        reply.Key("workspace_size").Unsigned(call.workspaceSize);
    }
    if (status == ACLNN_SUCCESS) {
        status = RunPhaseTwo(api, call, reply);
    }
    reply.Key("status").Int(status).Key("launches").Open('[').Raw(trace.launches.text.c_str()).Close(']');
    if (trace.dfxArguments >= 0) {
        reply.Key("dfx_args").Int(trace.dfxArguments);
    }
}
}  // namespace shim
