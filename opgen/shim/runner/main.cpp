// The case runner: one request on each line of standard input, one reply on each line of standard output.
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "../runtime/definition.h"
#include "../runtime/executor.h"
#include "heap.h"
#include "requests.h"

namespace shim {
namespace {
void AnswerDefinition(Tokens& tokens, Json& reply)
{
    OpImpl& impl = FindOp(tokens.ReadText().c_str());
    const Definition* definition = FindDefinition(impl);
    if (definition == nullptr) {
        throw BadRequest{impl.type + " has no registered definition"};
    }
    WriteDefinition(*definition, reply.Key("status").Int(0).Key("definition"));
}

void Dispatch(Tokens tokens, Json& reply)
{
    if (tokens.Accept("infershape")) {
        AnswerNode(Layer::kInferShape, tokens, reply);
    } else if (tokens.Accept("range")) {
        AnswerNode(Layer::kRange, tokens, reply);
    } else if (tokens.Accept("tiling")) {
        AnswerNode(Layer::kTiling, tokens, reply);
    } else if (tokens.Accept("api")) {
        AnswerApi(tokens, reply);
    } else if (tokens.Accept("def")) {
        AnswerDefinition(tokens, reply);
    } else if (tokens.Accept("error")) {  // found while encoding
        throw BadRequest{tokens.ReadText()};
    } else {
        tokens.Refuse("a request");
    }
}

// While one exists, the process ends after OPGEN_SHIM_CPU_SECONDS of its own time, however busy the machine is.
class Watchdog {
public:
    Watchdog() { Set(seconds_); }
    ~Watchdog() { Set(0); }

private:
    void Set(long seconds) const
    {
        if (seconds_ > 0) {
            std::signal(SIGVTALRM, [](int) {
                std::fputs("shim: hang: no answer within the CPU time limit\n", stderr);
                std::abort();  // the sanitizer then prints where it was
            });
            const itimerval timer{{0, 0}, {seconds, 0}};
            setitimer(ITIMER_VIRTUAL, &timer, nullptr);
        }
    }
    const char* limit_ = std::getenv("OPGEN_SHIM_CPU_SECONDS");
    long seconds_ = limit_ == nullptr ? 0 : std::atol(limit_);
};

void Answer(const char* request, Json& reply)
{
    const Watchdog watchdog;
    reply.text = "{";
    try {
        Dispatch(Tokens(request), reply);
    } catch (const BadRequest& bad) {
        reply.text = "{";
        reply.Key("error").Text(bad.reason);
    }
    if (!ErrorLog().empty()) {
        reply.Key("log").Open('[');
        for (const std::string& line : ErrorLog()) {
            reply.Text(line);
        }
        reply.Close(']');
        ErrorLog().clear();
    }
    reply.text += "}\n";
}
}  // namespace
}  // namespace shim

// Weak, so that a program with its own main can link the same objects.
__attribute__((weak)) int main()
{
    // Static, because the leak check does not look on the stack.
    static FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
    static shim::Json reply;
    static char* request = nullptr;
    size_t capacity = 0;

    dup2(STDERR_FILENO, STDOUT_FILENO);  // what the code under test prints is no reply
    const rlimit noCoreFiles{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
    // Allocated now, since a first allocation during a request would set off the slow leak check.
    for (std::string* buffer : {&reply.text, &shim::CurrentTrace().launches.text}) {
        buffer->reserve(4096);
    }
    shim::ErrorLog().reserve(16);
    shim::WatchHeap();
    std::atexit([] { shim::Die("the code under test called exit()"); });
    std::fputs("\nready\n", replies);
    while (std::fflush(replies) == 0 && getline(&request, &capacity, stdin) > 0) {
        const int64_t live = shim::heapCounts.live;
        shim::Answer(request, reply);
        if (shim::heapCounts.live > live && shim::ReportLeaks()) {
            std::_Exit(EXIT_FAILURE);
        }
        std::fwrite(reply.text.data(), 1, reply.text.size(), replies);
    }
    std::_Exit(EXIT_SUCCESS);  // every request has had its leak check
}
