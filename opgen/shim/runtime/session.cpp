#include "session.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "base/alog_pub.h"
#include "base/err_msg.h"
#include "opdev/op_log.h"

// Undefined behaviour ends the process, like every other finding.
extern "C" const char* __ubsan_default_options() { return "halt_on_error=1"; }

namespace shim {
HeapCounts heapCounts;

void Die(const std::string& reason)
{
    std::fprintf(stderr, "shim: %s\n", reason.c_str());
    std::abort();
}

std::vector<std::string>& ErrorLog()
{
    static std::vector<std::string> log;
    return log;
}

namespace {
enum class Channel { kDirect, kAlog, kReport };
Channel lastChannel = Channel::kDirect;

std::string Formatted(const char* fmt, va_list args)
{
    va_list again;
    va_copy(again, args);
    const int length = std::vsnprintf(nullptr, 0, fmt, again);
    va_end(again);
    std::string text(length < 0 ? 0 : length, '\0');
    std::vsnprintf(&text[0], text.size() + 1, fmt, args);
    return text;
}

// Drops a leading "[file:line][module][function][tid] OpName:[name] ", or either half of it.
std::string WithoutPrefix(const std::string& text)
{
    size_t start = 0;
    const auto skipGroup = [&](size_t open) {
        const size_t close = text.find(']', open);
        if (open >= text.size() || text[open] != '[' || close == std::string::npos) {
            return false;
        }
        start = close + 1;
        start += text[start] == ' ' ? 1 : 0;
        return text[close + 1] != ' ';
    };
    int matched = 0;
    std::sscanf(text.c_str(), "[%*[^]:]:%*u]%n", &matched);
    for (bool more = matched > 0; more;) {
        more = skipGroup(start);
    }
    if (text.compare(start, 7, "OpName:") == 0) {
        skipGroup(start + 7);
    }
    return text.substr(start);
}

bool EndsWith(const std::string& text, const std::string& end)
{
    return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

// A host OP_LOGE sends its text down both the log and the report channel; the barer copy is kept.
void Capture(Channel channel, const char* fmt, va_list args)
{
    const Unmeasured unmeasured;
    const std::string text = WithoutPrefix(Formatted(fmt, args));
    auto& log = ErrorLog();
    const bool paired = !log.empty() && lastChannel != Channel::kDirect && lastChannel != channel;
    if (paired && (EndsWith(log.back(), text) || EndsWith(text, log.back()))) {
        log.back() = text.size() < log.back().size() ? text : log.back();
        lastChannel = Channel::kDirect;
        return;
    }
    log.push_back(text);
    lastChannel = channel;
}
}  // namespace

void LogError(const std::string& text)
{
    ErrorLog().push_back(text);
    lastChannel = Channel::kDirect;
}

void LogApiError(int64_t, const char* fmt, ...)
{
    va_list args;
    va_start(args, fmt);
    LogError(Formatted(fmt, args));
    va_end(args);
}

// Formatted and dropped, so that a bad argument still shows.
void LogApiNote(const char* fmt, ...)
{
    va_list args;
    va_start(args, fmt);
    Formatted(fmt, args);
    va_end(args);
}
}  // namespace shim

int32_t AlogCheckDebugLevel(uint32_t, int32_t level) { return level >= DLOG_ERROR ? 1 : 0; }

int32_t AlogRecord(uint32_t, uint32_t, int32_t level, const char* fmt, ...)
{
    if (level == DLOG_ERROR) {
        va_list args;
        va_start(args, fmt);
        shim::Capture(shim::Channel::kAlog, fmt, args);
        va_end(args);
    }
    return 0;
}

int32_t ge::ReportInnerErrMsg(const char*, const char*, uint32_t, const char*, const char* fmt, ...)
{
    va_list args;
    va_start(args, fmt);
    shim::Capture(shim::Channel::kReport, fmt, args);
    va_end(args);
    return 0;
}
