// The arguments of one aclnn call. Each is made when the API's declaration says which type it has.
#pragma once

#include <string>
#include <vector>

#include "../runtime/objects.h"
#include "requests.h"

namespace shim {
class Call {
public:
    struct Member {
        size_t argument;
        TensorObject* tensor;  // null if the case says so
        bool hasValue;
        std::vector<Number> value;
    };

    explicit Call(Tokens& tokens);
    ~Call();

    // Moves to the next argument. Returns false if that is null.
    bool Advance(const char* declared);
    void Expect(const char* kind);
    // Ends the arguments, and reads which of them are outputs.
    void Finish();

    aclTensor* ReadTensor(bool isNull);
    aclScalar* ReadScalar();
    Number ReadNumber();
    char* ReadString();
    size_t BeginList();
    bool AcceptNull() { return tokens_.Accept("null"); }
    template <typename T>
    T* Own(T* object)
    {
        objects_.push_back(object);
        return object;
    }

    std::vector<Member> members;  // the tensors of all arguments, in order
    std::vector<int64_t> outputs;
    std::vector<size_t> lists;  // the arguments that are lists
    size_t argumentCount;
    uint64_t workspaceSize = kPoisonWord;
    aclOpExecutor* executor = nullptr;

private:
    Tokens& tokens_;
    size_t taken_ = 0;
    const char* declared_ = "";
    std::vector<Object*> objects_;
};
}  // namespace shim
