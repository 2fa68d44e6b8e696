#include "engine/platform/isolation.hpp"

#include "engine/platform/platform.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <functional>
#include <memory>

namespace marionette::platform {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

rlimit own_memory_limit; // As it was before the work began.

void lower_limit(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

/// The system limits the whole address space, of which a graphics driver may hold gigabytes already.
void allow_more_memory(std::uint64_t bytes) {
    getrlimit(RLIMIT_AS, &own_memory_limit);
    if (std::uint64_t pages = 0; std::ifstream("/proc/self/statm") >> pages) {
        lower_limit(RLIMIT_AS, pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)) + bytes);
    }
}

void run_on_deep_stack(std::function<void()> work) {
    constexpr std::size_t stack_size = std::size_t{128} << 20; // Only the pages that are touched take memory.
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    if (pthread_t thread{}; pthread_create(&thread, &attributes, run, &work) == 0) {
        pthread_join(thread, nullptr);
    } else {
        work();
    }
    pthread_attr_destroy(&attributes);
}

/// Sends the answer's size, and then the answer. It never returns, so no destructor of the parent's runs twice.
[[noreturn]] void be_the_child(const std::function<std::string()>& work, const IsolationLimits& limits,
                               std::FILE* answers) noexcept {
    for (int signal = 1; signal < NSIG; ++signal) {
        std::signal(signal, SIG_DFL); // The parent's handlers would delete its temporary files.
    }
    std::signal(SIGINT, SIG_IGN); // Ctrl-C is the parent's to act on.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0); // A crash here is expected, and needs no core file or crash report.
    lower_limit(RLIMIT_CPU, limits.seconds);
    alarm(10 * limits.seconds); // In case it waits for a lock that another of the parent's threads held.
    const MutedStandardError muted;
    run_on_deep_stack([&] {
        allow_more_memory(limits.memory);
        const std::string answer = work();
        const std::size_t size = answer.size();
        std::fwrite(&size, sizeof size, 1, answers);
        std::fwrite(answer.data(), 1, size, answers);
        std::fflush(answers);
    });
    _exit(0);
}

/// `fread`, which a signal does not cut short.
bool read_whole(std::FILE* file, void* bytes, std::size_t size) {
    std::size_t done = 0;
    do {
        std::clearerr(file);
        done += std::fread(static_cast<char*>(bytes) + done, 1, size - done, file);
    } while (std::ferror(file) != 0 && errno == EINTR);
    return done == size;
}

} // namespace

Result<std::string> run_isolated(const IsolatedWork& work, const std::string& request, const IsolationLimits& limits) {
    const auto cannot_start = [] { return Failure(fmt::format("cannot start a process: {}", std::strerror(errno))); };
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw cannot_start();
    }
    File from_child(fdopen(ends[0], "rb"), std::fclose);
    File to_parent(fdopen(ends[1], "wb"), std::fclose);
    const pid_t child = fork();
    if (child < 0) {
        throw cannot_start();
    }
    if (child == 0) {
        be_the_child([&] { return work.answer(request); }, limits, to_parent.get());
    }
    to_parent.reset();

    // Only a whole answer counts as success: in a program that ignores SIGCHLD, there is no exit status to go by.
    std::size_t size = 0;
    std::string answer;
    bool is_whole = read_whole(from_child.get(), &size, sizeof size);
    answer.resize(is_whole ? size : 0);
    is_whole = is_whole && read_whole(from_child.get(), answer.data(), size);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (is_whole) {
        return answer;
    }
    const bool is_late = WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM);
    return Error{is_late ? fmt::format("did not finish within {} s", limits.seconds) : "crashed"};
}

void lift_memory_limit() {
    setrlimit(RLIMIT_AS, &own_memory_limit);
}

} // namespace marionette::platform
