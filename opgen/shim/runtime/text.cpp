#include "text.h"

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "session.h"

namespace shim {
namespace {
bool EndsToken(char c) { return c == ' ' || c == '\n' || c == '\0'; }

int HexDigit(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }
}  // namespace

void Tokens::SkipSpaces()
{
    while (*next_ == ' ') {
        ++next_;
    }
}

void Tokens::Refuse(const char* expected)
{
    SkipSpaces();
    throw BadRequest{std::string("expected ") + expected + " but found '" +
                     std::string(next_, std::strcspn(next_, " \n")) + "'"};
}

bool Tokens::Accept(const char* word)
{
    SkipSpaces();
    const char* rest = next_;
    while (*word != '\0' && *word == *rest) {
        ++word;
        ++rest;
    }
    if (*word != '\0' || !EndsToken(*rest)) {
        return false;
    }
    next_ = rest;
    return true;
}

Number Tokens::ReadNumber()
{
    SkipSpaces();
    char* end = nullptr;
    errno = 0;
    Number number = *next_ == '-' ? Number::Signed(std::strtoll(next_, &end, 10))
                                  : Number::Unsigned(std::strtoull(next_, &end, 10));
    if (errno != 0 || !EndsToken(*end)) {
        number = Number::Real(std::strtod(next_, &end));
        number.imag = *end == ',' ? std::strtod(end + 1, &end) : 0;
    }
    if (end == next_ || !EndsToken(*end)) {
        Refuse("a number");
    }
    next_ = end;
    return number;
}

int64_t Tokens::ReadInteger()
{
    char* end = nullptr;
    errno = 0;
    const int64_t value = std::strtoll(next_, &end, 10);
    if (errno != 0 || end == next_ || !EndsToken(*end)) {
        Refuse("a 64-bit integer");
    }
    next_ = end;
    return value;
}

std::string Tokens::ReadText()
{
    SkipSpaces();
    if (*next_ != 'x') {
        Refuse("text");
    }
    std::string text;
    for (++next_; !EndsToken(next_[0]) && !EndsToken(next_[1]); next_ += 2) {
        text += static_cast<char>(HexDigit(next_[0]) * 16 + HexDigit(next_[1]));
    }
    return text;
}

std::vector<int64_t> Tokens::ReadIntegers()
{
    std::vector<int64_t> values(ReadInteger());
    for (int64_t& value : values) {
        value = ReadInteger();
    }
    return values;
}

std::vector<Number> Tokens::ReadNumbers()
{
    std::vector<Number> values(ReadInteger());
    for (Number& value : values) {
        value = ReadNumber();
    }
    return values;
}

gert::Shape Tokens::ReadShape()
{
    const size_t rank = ReadInteger();
    if (rank > gert::Shape::kMaxDimNum) {
        throw BadRequest{"a shape has rank " + std::to_string(rank) + ", but CANN's shapes hold at most 25 dims"};
    }
    gert::Shape shape;
    for (size_t i = 0; i < rank; ++i) {
        shape.AppendDim(ReadInteger());
    }
    return shape;
}

Json& Json::Raw(const char* json)
{
    const char last = text.empty() ? '[' : text.back();
    if (last != '[' && last != '{' && last != ':') {
        text += ',';
    }
    text += json;
    return *this;
}

Json& Json::Open(char bracket)
{
    Raw("").text += bracket;
    return *this;
}

Json& Json::Close(char bracket)
{
    text += bracket;
    return *this;
}

Json& Json::Key(const std::string& key) { return Text(key).Close(':'); }

Json& Json::Text(const std::string& value)
{
    Open('"');
    for (const char* c = value.c_str(); *c != '\0'; ++c) {
        if (*c == '"' || *c == '\\' || static_cast<unsigned char>(*c) < ' ') {
            char escape[8];
            std::snprintf(escape, sizeof(escape), "\\u%04x", static_cast<unsigned char>(*c));
            text += escape;
        } else {
            text += *c;
        }
    }
    return Close('"');
}

Json& Json::Int(int64_t value)
{
    char digits[24];
    std::snprintf(digits, sizeof(digits), "%" PRId64, value);
    return Raw(digits);
}

Json& Json::Unsigned(uint64_t value)
{
    char digits[24];
    std::snprintf(digits, sizeof(digits), "%" PRIu64, value);
    return Raw(digits);
}

Json& Json::Real(double value)
{
    if (!__builtin_isfinite(value)) {
        return Raw(value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN");
    }
    char digits[32];
    std::snprintf(digits, sizeof(digits), "%.16e", value);
    return Raw(digits);
}

Json& Json::Float(float value)
{
    char digits[32];
    for (int precision = 0; precision < 9; ++precision) {
        std::snprintf(digits, sizeof(digits), "%.*e", precision, value);
        if (std::strtof(digits, nullptr) == value) {
            break;
        }
    }
    return Real(std::strtod(digits, nullptr));
}

Json& Json::Dims(const gert::Shape& shape)
{
    if (shape.GetDimNum() > gert::Shape::kMaxDimNum) {
        Die("a shape was given rank " + std::to_string(shape.GetDimNum()) + ", but it holds at most 25 dims");
    }
    Open('[');
    for (size_t i = 0; i < shape.GetDimNum(); ++i) {
        Int(shape[i]);
    }
    return Close(']');
}
}  // namespace shim
