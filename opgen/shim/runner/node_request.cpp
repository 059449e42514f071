// InferShape, InferShapeRange and tiling, called as the graph compiler calls them.
#include "requests.h"

namespace shim {
namespace {
Attr ReadList(Tokens& tokens, ge::DataType dtype)
{
    const std::vector<Number> numbers = tokens.ReadNumbers();
    std::vector<uint8_t> bytes(numbers.size() * ElementSize(dtype));
    for (size_t i = 0; i < numbers.size(); ++i) {
        Store(&bytes[i * ElementSize(dtype)], dtype, numbers[i]);
    }
    return ListAttr(bytes.data(), numbers.size(), ElementSize(dtype));
}

Attr ReadIntList(Tokens& tokens)
{
    const std::vector<int64_t> values = tokens.ReadIntegers();
    return ListAttr(values.data(), values.size(), sizeof(int64_t));
}

Attr ReadAttr(Tokens& tokens)
{
    if (tokens.Accept("string")) {
        return TextAttr(tokens.ReadText().c_str());
    }
    if (tokens.Accept("list_int")) {
        return ReadIntList(tokens);
    }
    if (tokens.Accept("list_float")) {
        return ReadList(tokens, ge::DT_FLOAT);
    }
    if (tokens.Accept("list_bool")) {
        return ReadList(tokens, ge::DT_BOOL);
    }
    if (tokens.Accept("list_list_int")) {
        std::vector<Attr> lists(tokens.ReadInteger());
        for (Attr& list : lists) {
            list = ReadIntList(tokens);
        }
        return ListOfListsAttr(lists);
    }
    Attr word(1);
    if (tokens.Accept("int")) {
        word[0] = tokens.ReadInteger();
    } else if (tokens.Accept("float")) {
        Store(word.data(), ge::DT_FLOAT, tokens.ReadNumber());
    } else if (tokens.Accept("bool")) {
        Store(word.data(), ge::DT_BOOL, tokens.ReadNumber());
    } else {
        tokens.Refuse("an attribute type");
    }
    return word;
}

class NodeRequest {
public:
    NodeRequest(Layer layer, Tokens& tokens, Json& reply) : layer_(layer), reply_(reply)
    {
        spec_.impl = &FindOp(tokens.ReadText().c_str());
        SelectChip(tokens);
        countAllocations_ = tokens.ReadInteger() != 0;
        ReadOperands(tokens, spec_.inputCounts);
        ReadOperands(tokens, spec_.outputCounts);
        for (int64_t left = tokens.ReadInteger(); left > 0; --left) {
            spec_.attrs.push_back(ReadAttr(tokens));
        }
        if (!tokens.Accept("null")) {
            ReadPrivateAttrs(tokens);
        }
    }

    void InferShape()
    {
        Require(spec_.impl->inferShape != nullptr, "InferShape");
        Node node(spec_, Node::Stage::kInference);
        uint32_t status = node.InferShape();
        const bool infersDtypes = spec_.impl->inferDataType != nullptr;
        if (infersDtypes) {
            // CANN calls it whatever InferShape would say, so it must survive a refused case too.
            const size_t logged = ErrorLog().size();
            const uint32_t dtypeStatus = node.InferDataType();
            if (status != ge::GRAPH_SUCCESS) {
                ErrorLog().resize(logged);
            } else {
                status = dtypeStatus;
            }
        }
        if (Conclude(status, node.Allocations())) {
            WriteOutputs("shapes", [&](size_t i) { reply_.Dims(node.Output(i).GetOriginShape()); });
            if (infersDtypes) {
                WriteOutputs("dtypes", [&](size_t i) { reply_.Int(node.Output(i).GetDataType()); });
            }
        }
    }

    void InferRange()
    {
        const bool registered = spec_.impl->inferShapeRange != nullptr;
        Require(registered || spec_.impl->inferShape != nullptr, "InferShapeRange or InferShape");
        NodeSpec mostSpec = spec_;
        mostSpec.tensors = mostTensors_;
        Node least(spec_, Node::Stage::kInference);
        Node most(mostSpec, Node::Stage::kInference);
        uint32_t status = registered ? least.InferRange(most) : least.InferShape();
        if (!registered && status == ge::GRAPH_SUCCESS) {
            status = most.InferShape();
        }
        if (Conclude(status, least.Allocations() + most.Allocations())) {
            WriteOutputs("ranges", [&](size_t i) {
                reply_.Open('[')
                    .Dims(least.Output(i).GetOriginShape())
                    .Dims(most.Output(i).GetOriginShape())
                    .Close(']');
            });
        }
    }

    void Tile()
    {
        Require(spec_.impl->tiling != nullptr, "tiling function");
        Node node(spec_, Node::Stage::kGraphTiling);
        TilingResult result;
        const uint32_t status = node.Tile(result);
        if (Conclude(status, node.Allocations())) {
            FindUnset(node, result);
            result.Write(reply_.Key("tiling"));
        }
    }

private:
    void ReadOperands(Tokens& tokens, std::vector<size_t>& counts)
    {
        counts.resize(tokens.ReadInteger());
        for (size_t& count : counts) {
            count = tokens.ReadInteger();
            for (size_t i = 0; i < count; ++i) {
                Add(WireTensor(tokens));
            }
        }
    }

    void Add(WireTensor tensor)
    {
        TensorSpec& spec = tensor.spec;
        if (tensor.hasValue) {
            const size_t size = ElementSize(spec.dtype);
            contents_.emplace_back(tensor.value.empty() ? 1 : tensor.value.size() * size);
            for (size_t i = 0; i < tensor.value.size(); ++i) {
                Store(&contents_.back()[i * size], spec.dtype, tensor.value[i]);
            }
            spec.address = contents_.back().data();
        }
        if (layer_ == Layer::kRange) {
            mostTensors_.push_back(spec);
            for (size_t i = 0; i < spec.origin.GetDimNum(); ++i) {
                spec.origin[i] = spec.origin[i] == ge::UNKNOWN_DIM ? 0 : spec.origin[i];
            }
            if (tensor.hasRange) {
                spec.origin = tensor.least;
                mostTensors_.back().origin = tensor.most;
            }
        }
        spec_.tensors.push_back(spec);
    }

    // They follow the others, in the order of their registration.
    void ReadPrivateAttrs(Tokens& tokens)
    {
        const auto& declared = spec_.impl->privateAttrs;
        const size_t first = spec_.attrs.size();
        for (const PrivateAttr& attr : declared) {
            spec_.attrs.push_back(attr.fallback);
        }
        for (int64_t left = tokens.ReadInteger(); left > 0; --left) {
            const std::string name = tokens.ReadText();
            size_t index = 0;
            while (index < declared.size() && declared[index].name != name) {
                ++index;
            }
            Require(index < declared.size(), "private attribute " + name);
            spec_.attrs[first + index] = ReadAttr(tokens);
        }
        for (size_t i = 0; i < declared.size(); ++i) {
            Require(!spec_.attrs[first + i].empty(), "default for the private attribute " + declared[i].name);
        }
    }

    void Require(bool registered, const std::string& what) const
    {
        if (!registered) {
            throw BadRequest{spec_.impl->type + " has no registered " + what};
        }
    }

    // Returns whether there are results to write.
    bool Conclude(uint32_t status, int64_t allocations)
    {
        reply_.Key("status").Int(status);
        if (countAllocations_) {
            reply_.Key("allocations").Int(allocations);
        }
        return status == ge::GRAPH_SUCCESS;
    }

    template <typename Write>
    void WriteOutputs(const char* key, Write write)
    {
        size_t index = 0;
        reply_.Key(key).Open('[');
        for (size_t count : spec_.outputCounts) {
            reply_.Open('[');
            for (; count > 0; --count) {
                write(index++);
            }
            reply_.Close(']');
        }
        reply_.Close(']');
    }

    // A byte that equals the poison may have been written so; a second run with another poison tells.
    static void FindUnset(Node& node, TilingResult& result)
    {
        constexpr uint8_t kOtherPoison = 0x5A;
        const size_t logged = ErrorLog().size();
        TilingResult again;
        for (size_t i = 0; i < result.data.size(); ++i) {
            if (result.data[i] != kPoison) {
                continue;
            }
            if (again.data.empty()) {
                node.Tile(again, kOtherPoison);
            }
            if (i < again.data.size() && again.data[i] == kOtherPoison) {
                result.unset.push_back(i);
            }
        }
        ErrorLog().resize(logged);
    }

    Layer layer_;
    Json& reply_;
    NodeSpec spec_;  // for a range, with the least shapes
    std::vector<TensorSpec> mostTensors_;
    std::vector<std::vector<uint8_t>> contents_;
    bool countAllocations_;
};
}  // namespace

void AnswerNode(Layer layer, Tokens& tokens, Json& reply)
{
    NodeRequest request(layer, tokens, reply);
    switch (layer) {
        case Layer::kInferShape: return request.InferShape();
        case Layer::kRange: return request.InferRange();
        case Layer::kTiling: return request.Tile();
    }
}
}  // namespace shim
