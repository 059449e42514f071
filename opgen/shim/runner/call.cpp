#include "call.h"

#include "opdev/op_executor.h"
#include "shim/glue.h"

namespace shim {
namespace {
struct StringObject final : Object {
    std::string text;
};

template <typename Array, typename Item>
Array* TakeArray(Call& call, const char* declared)
{
    if (!call.Advance(declared)) {
        return nullptr;
    }
    const size_t count = call.BeginList();
    std::vector<uint8_t> bytes(count * sizeof(Item));
    for (size_t i = 0; i < count; ++i) {
        Store(&bytes[i * sizeof(Item)], DataTypeOf(static_cast<Item*>(nullptr)), call.ReadNumber());
    }
    return call.Own(new Array(bytes.data(), count));
}

Number TakeNumber(Call& call)
{
    if (!call.Advance("a number")) {
        throw BadRequest{"an argument that is a number cannot be null"};
    }
    return call.ReadNumber();
}
}  // namespace

Call::Call(Tokens& tokens) : tokens_(tokens)
{
    Expect("list");
    argumentCount = tokens.ReadInteger();
}

Call::~Call()
{
    for (Object* object : objects_) {
        delete object;
    }
}

bool Call::Advance(const char* declared)
{
    if (taken_ == argumentCount) {
        throw BadRequest{"the API takes more than " + std::to_string(argumentCount) + " arguments"};
    }
    ++taken_;
    declared_ = declared;
    return !AcceptNull();
}

void Call::Expect(const char* kind)
{
    if (!tokens_.Accept(kind)) {
        throw BadRequest{"argument " + std::to_string(taken_) + " must be " + declared_};
    }
}

void Call::Finish()
{
    if (taken_ != argumentCount) {
        throw BadRequest{"the API takes " + std::to_string(taken_) + " arguments, not " +
                         std::to_string(argumentCount)};
    }
    outputs = tokens_.ReadIntegers();
}

aclTensor* Call::ReadTensor(bool isNull)
{
    if (isNull) {
        members.push_back({taken_ - 1, nullptr, false, {}});
        return nullptr;
    }
    Expect("tensor");
    WireTensor wire(tokens_);
    TensorObject* tensor = Own(new TensorObject(wire.spec.origin, wire.spec.dtype, wire.spec.format));
    tensor->originFormat = wire.spec.originFormat;
    tensor->offset = wire.offset;
    if (wire.hasStrides) {
        tensor->strides.assign(wire.strides.data(), wire.strides.data() + wire.strides.size());
    }
    int64_t least = 0;
    int64_t greatest = 0;
    if (!wire.hasStorageShape && (wire.hasStrides || wire.offset != 0) && tensor->Reach(least, greatest) &&
        greatest < INT64_MAX) {
        wire.spec.storage = {greatest + 1};
    }
    tensor->storageShape = tensor->originShape = wire.spec.storage;  // as aclCreateTensor does
    tensor->storage->defined = wire.hasValue;
    members.push_back({taken_ - 1, tensor, wire.hasValue, std::move(wire.value)});
    return tensor;
}

aclScalar* Call::ReadScalar()
{
    Expect("scalar");
    const auto dtype = static_cast<ge::DataType>(tokens_.ReadInteger());
    uint64_t bits[2] = {};
    Store(bits, dtype, tokens_.ReadNumber());
    return Own(new ScalarObject(bits, dtype));
}

Number Call::ReadNumber()
{
    Expect("number");
    return tokens_.ReadNumber();
}

char* Call::ReadString()
{
    Expect("string");
    return (Own(new StringObject)->text = tokens_.ReadText()).data();
}

size_t Call::BeginList()
{
    Expect("list");
    lists.push_back(taken_ - 1);
    return tokens_.ReadInteger();
}

aclTensor* Take(Call& call, const aclTensor* const*) { return call.ReadTensor(!call.Advance("a tensor")); }
aclScalar* Take(Call& call, const aclScalar* const*) { return call.Advance("a scalar") ? call.ReadScalar() : nullptr; }
char* Take(Call& call, const char* const*) { return call.Advance("a string") ? call.ReadString() : nullptr; }
aclIntArray* Take(Call& call, const aclIntArray* const*)
{
    return TakeArray<IntArrayObject, int64_t>(call, "a list of integers");
}
aclFloatArray* Take(Call& call, const aclFloatArray* const*)
{
    return TakeArray<FloatArrayObject, float>(call, "a list of floats");
}
aclBoolArray* Take(Call& call, const aclBoolArray* const*)
{
    return TakeArray<BoolArrayObject, bool>(call, "a list of bools");
}
double Take(Call& call, const double*) { return TakeNumber(call).real; }
float Take(Call& call, const float*) { return static_cast<float>(TakeNumber(call).real); }
int64_t TakeInteger(Call& call) { return static_cast<int64_t>(TakeNumber(call).bits); }
aclOpExecutor** Take(Call& call, aclOpExecutor** const*) { return &call.executor; }

uint64_t* Take(Call& call, uint64_t* const*)
{
    call.Finish();
    return &call.workspaceSize;
}

aclTensorList* Take(Call& call, const aclTensorList* const*)
{
    if (!call.Advance("a list of tensors")) {
        return nullptr;
    }
    op::FVector<aclTensor*> tensors(call.BeginList());
    for (aclTensor*& tensor : tensors) {
        tensor = call.ReadTensor(call.AcceptNull());
    }
    return call.Own(new TensorListObject(tensors.data(), tensors.size()));
}

aclScalarList* Take(Call& call, const aclScalarList* const*)
{
    if (!call.Advance("a list of scalars")) {
        return nullptr;
    }
    op::FVector<aclScalar*> scalars(call.BeginList());
    for (aclScalar*& scalar : scalars) {
        scalar = call.AcceptNull() ? nullptr : call.ReadScalar();
    }
    return call.Own(new ScalarListObject(scalars.data(), scalars.size()));
}
}  // namespace shim
