// What an OpDef declared, and the rows of dtypes and formats that it gives each chip.
#pragma once

#include <string>
#include <vector>

#include "registry.h"
#include "text.h"

namespace shim {
// Keys and values in the order in which they were first set.
struct Settings {
    struct Entry {
        std::string key;
        std::string value;
    };
    void Set(const std::string& key, const std::string& value);
    std::vector<Entry> entries;
};

// The dtypes or the formats of an operand, in one of the two styles.
struct Choices {
    std::vector<int64_t> column;
    std::vector<int64_t> list;
    std::string follows;

    bool Empty() const { return column.empty() && list.empty(); }
};

struct ParamData {
    std::string name;
    ops::Option option = ops::REQUIRED;
    Choices dtypes;
    Choices formats;
    bool alwaysNd = false;
    Settings extras;  // the values are JSON
};

struct AttrData {
    std::string name;
    bool required = true;
    const char* type = "";
    Settings extras;  // the values are JSON
};

struct Operands {
    std::vector<ops::OpParamDef> inputs;
    std::vector<ops::OpParamDef> outputs;
};

struct ConfigData : Operands {
    std::string soc;
    Settings settings;
};

struct AICoreData {
    gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
    optiling::OP_CHECK_FUNC checkSupport = nullptr;
    optiling::OP_CHECK_FUNC selectFormat = nullptr;
    std::vector<ops::OpAICoreConfig> configs;
    Settings extras;  // the values are JSON
};

struct DefData : Operands {
    std::string type;
    Settings extras;  // the values are JSON
    std::vector<ops::OpAttrDef> attrs;
    ops::OpAICoreDef aiCore;
    ops::OpAICPUDef cpu;
    ops::OpMC2Def mc2;
    gert::OpImplRegisterV2::InferShapeKernelFunc inferShape = nullptr;
    gert::OpImplRegisterV2::InferShapeRangeKernelFunc inferShapeRange = nullptr;
    gert::OpImplRegisterV2::InferDataTypeKernelFunc inferDataType = nullptr;
};

struct DefAccess {
    template <typename T>
    static auto& Of(const T& object)
    {
        return *object.data_.operator->();
    }
};

// Finds the item of that name, or appends one.
template <typename T>
T& Named(std::vector<T>& items, const char* name)
{
    for (T& item : items) {
        if (DefAccess::Of(item).name == name) {
            return item;
        }
    }
    items.push_back(T(name));
    return items.back();
}

// The definition as one chip sees it.
struct ChipDefinition : ConfigData {
    // A row is the dtype and then the format of each input and output.
    std::vector<std::vector<int64_t>> rows;
    std::string problem;  // why there are no rows

    size_t Size() const { return inputs.size() + outputs.size(); }
    const ParamData& Operand(size_t index) const
    {
        return DefAccess::Of(index < inputs.size() ? inputs[index] : outputs[index - inputs.size()]);
    }
};

struct Definition {
    ops::OpDef declared;
    std::vector<ChipDefinition> chips;
};

// Null if the operator has no OpDef.
const Definition* FindDefinition(OpImpl& impl);
void WriteDefinition(const Definition& definition, Json& json);
}  // namespace shim
