// The two halves of the wire format: tokens come in and JSON goes out.
#pragma once

#include <string>
#include <vector>

#include "exe_graph/runtime/shape.h"
#include "number.h"

namespace shim {
// Reads tokens that spaces separate. Each reader throws BadRequest if the next token is not of its kind.
class Tokens {
public:
    explicit Tokens(const char* text) : next_(text) {}
    // Takes the next token only if it is `word`.
    bool Accept(const char* word);
    Number ReadNumber();
    int64_t ReadInteger();
    std::string ReadText();
    std::vector<int64_t> ReadIntegers();
    std::vector<Number> ReadNumbers();
    gert::Shape ReadShape();
    [[noreturn]] void Refuse(const char* expected);

private:
    void SkipSpaces();
    const char* next_;
};

// Writes JSON, and puts in the commas.
class Json {
public:
    Json& Open(char bracket);
    Json& Close(char bracket);
    Json& Key(const std::string& key);
    Json& Raw(const char* json);
    Json& Text(const std::string& text);
    Json& Bool(bool value) { return Raw(value ? "true" : "false"); }
    Json& Null() { return Raw("null"); }
    Json& Int(int64_t value);
    Json& Unsigned(uint64_t value);
    Json& Real(double value);
    // The shortest decimal that gives this float.
    Json& Float(float value);
    Json& Dims(const gert::Shape& shape);
    template <typename Values, typename Item>
    Json& List(const Values& values, Json& (Json::*write)(Item))
    {
        Open('[');
        for (const Item value : values) {
            (this->*write)(value);
        }
        return Close(']');
    }
    template <typename Integers>
    Json& Ints(const Integers& values)
    {
        return List(values, &Json::Int);
    }

    std::string text;
};
}  // namespace shim
