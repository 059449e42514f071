#pragma once

#include "graph/types.h"

namespace ge {
class AscendString {
public:
    AscendString() = default;
    AscendString(const char_t* text);
    AscendString(const AscendString& other);
    AscendString& operator=(const AscendString& other);
    ~AscendString();
    const char_t* GetString() const;
    size_t GetLength() const;
    bool operator==(const AscendString& other) const;
    bool operator!=(const AscendString& other) const;
    bool operator<(const AscendString& other) const;

private:
    char_t* text_ = nullptr;
};
}  // namespace ge
