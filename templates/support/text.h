// Values as text for a log message, in a buffer on the stack.
#pragma once

#include <cinttypes>
#include <cstdio>

#include "facts.h"
#include "lists.h"

namespace opgen {

class Text {
public:
    // By value here and below, so that a guard that passes need not keep its operands in memory.
    template <class T>
    OPGEN_COLD explicit Text(T value)
    {
        Write(static_cast<const Held<T>&>(value));
    }

    // Nothing, unless the condition has failed. Then the reason, with the formula and the labelled values that it read.
    template <class... Reads>
    OPGEN_COLD static Text Failure(Bool condition, const char* formula = "", Reads... reads)
    {
        Text text;
        if (condition.Failed()) {
            text.Put("; ").Put(formula).Put(*formula != '\0' ? " failed: " : "").Put(condition.Why());
            text.Label(" (", reads...);
            text.Put(sizeof...(reads) > 0 ? ")" : "");
        }
        return text;
    }

    const char* c_str() const { return text_; }

private:
    static constexpr size_t CAPACITY = 511;
    static constexpr int64_t MOST_ITEMS = 25;
    static constexpr int64_t MOST_LISTS = 8;

    Text() = default;

    Text& Put(const char* part)
    {
        for (; *part != '\0' && size_ < CAPACITY; ++part) {
            text_[size_++] = *part;
        }
        return *this;
    }

    void Label(const char*) {}
    template <class T, class... Rest>
    void Label(const char* separator, const char* label, const T& value, const Rest&... rest)
    {
        Put(separator).Put(label).Put(" = ").Write(static_cast<const Held<T>&>(value));
        Label(", ", rest...);
    }

    // Writes what stands for a value that is not known, and says whether it did.
    template <class T>
    bool WriteStandIn(const T& value, const char* unknown)
    {
        if (!value.Known()) {
            value.Failed() ? Put("<").Put(value.Why()).Put(">") : Put(unknown);
        }
        return !value.Known();
    }

    void Write(Int value)
    {
        char digits[24];
        if (!WriteStandIn(value, "?") && std::snprintf(digits, sizeof(digits), "%" PRId64, value.Value()) > 0) {
            Put(digits);
        }
    }

    template <class Plain>
    void Write(Maybe<Plain> value)
    {
        if (!WriteStandIn(value, "?")) {
            WritePlain(value.Value());
        }
    }

    template <class L, class T>
    void Write(const Sequence<L, T>& list)
    {
        if (WriteStandIn(list, "[...]")) {
            return;
        }
        const int64_t most = MostOf(static_cast<const T*>(nullptr));
        Put("[");
        for (int64_t i = 0; i < list.Size() && i < most; ++i) {
            Put(i > 0 ? ", " : "").Write(list.At(i));
        }
        Put(list.Size() > most ? ", ...]" : "]");
    }

    static int64_t MostOf(const void*) { return MOST_ITEMS; }
    template <class L, class T>
    static int64_t MostOf(const Sequence<L, T>*)
    {
        return MOST_LISTS;
    }

    void WritePlain(bool value) { Put(value ? "True" : "False"); }
    void WritePlain(const char* value) { Put("'").Put(value).Put("'"); }
    void WritePlain(ge::DataType value) { Put(FactsOf(value).name); }
    void WritePlain(ge::Format value) { Put(NameOf(value)); }
    void WritePlain(Chip value) { Put(NameOf(value)); }
    void WritePlain(float value)
    {
        char digits[24];
        if (std::snprintf(digits, sizeof(digits), "%g", static_cast<double>(value)) > 0) {
            Put(__builtin_isnan(value) ? "nan" : digits);
        }
    }

    char text_[CAPACITY + 1] = {};
    size_t size_ = 0;
};

} // namespace opgen
