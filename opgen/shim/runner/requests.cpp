#include "requests.h"

namespace shim {
namespace {
void RequireCount(const char* what, size_t given, int64_t needed)
{
    if (static_cast<int64_t>(given) != needed) {
        throw BadRequest{"a tensor has " + std::to_string(given) + " " + what + ", but its shape needs " +
                         std::to_string(needed)};
    }
}
}  // namespace

WireTensor::WireTensor(Tokens& tokens)
{
    spec.dtype = static_cast<ge::DataType>(tokens.ReadInteger());
    spec.format = static_cast<ge::Format>(tokens.ReadInteger());
    spec.originFormat = static_cast<ge::Format>(tokens.ReadInteger());
    spec.storage = spec.origin = tokens.ReadShape();
    spec.address = nullptr;
    spec.onDevice = false;
    while (!tokens.Accept(";")) {
        if (tokens.Accept("storage")) {
            hasStorageShape = true;
            spec.storage = tokens.ReadShape();
        } else if (tokens.Accept("strides")) {
            hasStrides = true;
            strides = tokens.ReadIntegers();
            RequireCount("strides", strides.size(), spec.origin.GetDimNum());
        } else if (tokens.Accept("offset")) {
            offset = tokens.ReadInteger();
        } else if (tokens.Accept("range")) {
            hasRange = true;
            least = tokens.ReadShape();
            most = tokens.ReadShape();
        } else if (tokens.Accept("value")) {
            hasValue = ElementSize(spec.dtype) != 0;
            value = tokens.ReadNumbers();
        } else {
            tokens.Refuse("a field of a tensor");
        }
    }
    // An unknown dim leaves the count open; an empty one settles it, even if the other dims overflow.
    bool known = true;
    bool empty = false;
    for (size_t i = 0; hasValue && i < spec.origin.GetDimNum(); ++i) {
        known = known && spec.origin[i] >= 0;
        empty = empty || spec.origin[i] == 0;
    }
    if (hasValue && known) {
        RequireCount("values", value.size(), empty ? 0 : spec.origin.GetShapeSize());
    }
}
}  // namespace shim
