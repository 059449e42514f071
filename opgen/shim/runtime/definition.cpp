#include "definition.h"

#include "session.h"

namespace shim {
namespace {
constexpr size_t kMaxRows = 100000;

void Override(Choices& base, const Choices& chip)
{
    if (!chip.Empty() || !chip.follows.empty()) {
        base = chip;
    }
}

// The few settings of an operand that a chip's override keeps without repeating them.
Settings Inherited(const Settings& extras)
{
    Settings kept;
    for (const auto& extra : extras.entries) {
        if (extra.key == "value_depend" || extra.key == "unknown_shape_formats" ||
            extra.key == "data_type_for_bin_query" || extra.key == "format_for_bin_query") {
            kept.Set(extra.key, extra.value);
        }
    }
    return kept;
}

void Override(std::vector<ops::OpParamDef>& operands, const std::vector<ops::OpParamDef>& overrides)
{
    for (const ops::OpParamDef& each : overrides) {
        const ParamData& chip = DefAccess::Of(each);
        ParamData& base = DefAccess::Of(Named(operands, chip.name.c_str()));
        base.option = chip.option;  // even if the override never set it
        base.alwaysNd = base.alwaysNd || chip.alwaysNd;
        Override(base.dtypes, chip.dtypes);
        Override(base.formats, chip.formats);
        base.extras = Inherited(base.extras);
        for (const auto& extra : chip.extras.entries) {
            base.extras.Set(extra.key, extra.value);
        }
    }
}

// Works out a chip's rows. A slot is a position in a row: even for a dtype, odd for a format.
class RowMaker {
public:
    explicit RowMaker(ChipDefinition& chip) : chip_(chip), slots_(2 * chip.Size()) {}

    // Returns what is wrong with the definition, if anything is.
    std::string Make()
    {
        size_t columns = 0;
        size_t combinations = 1;
        for (size_t slot = 0; slot < slots_; ++slot) {
            const Choices& choices = At(slot);
            const std::string subject = chip_.Operand(slot / 2).name + (slot % 2 == 0 ? "'s dtypes " : "'s formats ");
            if (!choices.column.empty() && !choices.list.empty()) {
                return subject + "are given both as a column and as a list";
            }
            if (Source(slot) == slots_ || (slot % 2 == 0 && At(Source(slot)).Empty())) {
                return subject + "are not given";
            }
            if (columns != 0 && !choices.column.empty() && choices.column.size() != columns) {
                return subject + "number " + std::to_string(choices.column.size()) + ", but earlier columns have " +
                       std::to_string(columns);
            }
            columns = choices.column.empty() ? columns : choices.column.size();
            combinations *= choices.list.empty() ? 1 : choices.list.size();
            if (combinations * (columns == 0 ? 1 : columns) > kMaxRows) {
                return "the lists make more than " + std::to_string(kMaxRows) + " rows";
            }
        }
        for (size_t column = 0; column == 0 || column < columns; ++column) {
            for (size_t combination = 0; combination < combinations; ++combination) {
                chip_.rows.push_back(Row(column, combination));
            }
        }
        return "";
    }

private:
    const Choices& At(size_t slot) const
    {
        static const Choices unstated;
        const ParamData& operand = chip_.Operand(slot / 2);
        return slot % 2 == 0 ? operand.dtypes : operand.alwaysNd ? unstated : operand.formats;
    }

    // The slot whose value this one takes; past the end if it follows an unknown name or a cycle.
    size_t Source(size_t slot) const
    {
        for (size_t steps = 0; steps < slots_ && slot < slots_; ++steps) {
            const Choices& choices = At(slot);
            if (!choices.Empty() || choices.follows.empty()) {
                return slot;
            }
            for (slot %= 2; slot < slots_ && chip_.Operand(slot / 2).name != choices.follows;) {
                slot += 2;
            }
        }
        return slots_;
    }

    std::vector<int64_t> Row(size_t column, size_t combination) const
    {
        std::vector<int64_t> row(slots_, ge::FORMAT_ND);
        for (size_t slot = slots_; slot-- > 0;) {
            const Choices& choices = At(slot);
            if (!choices.list.empty()) {
                row[slot] = choices.list[combination % choices.list.size()];
                combination /= choices.list.size();
            } else if (!choices.column.empty()) {
                row[slot] = choices.column[column];
            }
        }
        for (size_t slot = 0; slot < slots_; ++slot) {
            row[slot] = row[Source(slot)];
        }
        return row;
    }

    ChipDefinition& chip_;
    size_t slots_;
};

void WriteExtras(const Settings& extras, Json& json)
{
    for (const auto& extra : extras.entries) {
        json.Key(extra.key).Raw(extra.value.c_str());
    }
}

void WriteOperands(const char* key, const std::vector<ops::OpParamDef>& operands, Json& json)
{
    static const char* const options[] = {"ignore", "optional", "required", "dynamic", "virtual"};
    json.Key(key).Open('[');
    for (const ops::OpParamDef& each : operands) {
        const ParamData& operand = DefAccess::Of(each);
        json.Open('{').Key("name").Text(operand.name).Key("kind").Text(options[operand.option]);
        json.Key("dtypes").Ints(operand.dtypes.column).Key("dtype_list").Ints(operand.dtypes.list);
        json.Key("formats").Ints(operand.formats.column).Key("format_list").Ints(operand.formats.list);
        WriteExtras(operand.extras, json);
        json.Close('}');
    }
    json.Close(']');
}

void WriteChip(const ChipDefinition& chip, Json& json)
{
    json.Key(chip.soc).Open('{').Key("config").Open('{');
    for (const auto& setting : chip.settings.entries) {
        json.Key(setting.key).Text(setting.value);
    }
    json.Close('}');
    WriteOperands("inputs", chip.inputs, json);
    WriteOperands("outputs", chip.outputs, json);
    json.Key("rows").Open('[');
    for (const auto& row : chip.rows) {
        json.Open('[');
        for (size_t slot = 0; slot < row.size(); slot += 2) {
            json.Open('[').Int(row[slot]).Int(row[slot + 1]).Close(']');
        }
        json.Close(']');
    }
    json.Close(']').Key("problem");
    chip.problem.empty() ? json.Null() : json.Text(chip.problem);
    json.Close('}');
}
}  // namespace

const Definition* FindDefinition(OpImpl& impl)
{
    if (impl.definition != nullptr || impl.createDef == nullptr) {
        return impl.definition;
    }
    const Permanent permanent;
    impl.definition = new Definition{impl.createDef(), {}};
    const DefData& declared = DefAccess::Of(impl.definition->declared);
    const auto& configs = DefAccess::Of(declared.aiCore).configs;
    impl.definition->chips = std::vector<ChipDefinition>(configs.size());
    for (size_t i = 0; i < configs.size(); ++i) {
        const ConfigData& config = DefAccess::Of(configs[i]);
        ChipDefinition& chip = impl.definition->chips[i];
        chip.soc = config.soc;
        chip.settings = config.settings;
        chip.inputs = declared.inputs;
        chip.outputs = declared.outputs;
        Override(chip.inputs, config.inputs);
        Override(chip.outputs, config.outputs);
        chip.problem = RowMaker(chip).Make();
    }
    return impl.definition;
}

void WriteDefinition(const Definition& definition, Json& json)
{
    const DefData& declared = DefAccess::Of(definition.declared);
    json.Open('{').Key("op").Text(declared.type);
    WriteExtras(declared.extras, json);
    WriteExtras(DefAccess::Of(declared.aiCore).extras, json);
    WriteOperands("inputs", declared.inputs, json);
    WriteOperands("outputs", declared.outputs, json);
    json.Key("attrs").Open('[');
    for (const ops::OpAttrDef& each : declared.attrs) {
        const AttrData& attr = DefAccess::Of(each);
        json.Open('{').Key("name").Text(attr.name).Key("type").Text(attr.type).Key("required").Bool(attr.required);
        WriteExtras(attr.extras, json);
        json.Close('}');
    }
    json.Close(']').Key("chips").Open('{');
    for (const ChipDefinition& chip : definition.chips) {
        WriteChip(chip, json);
    }
    json.Close('}').Close('}');
}
}  // namespace shim
