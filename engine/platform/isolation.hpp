#pragma once

#include <marionette/result.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace marionette::platform {

struct IsolationLimits {
    std::uint64_t memory = 0; ///< Bytes that the work may allocate, after which it gets std::bad_alloc.
    unsigned seconds = 0;     ///< Of processor time.
};

/// Work that may crash or run away, as a library does on a damaged file.
struct IsolatedWork {
    std::string_view name; ///< Windows cannot copy a process, so there a helper program finds the work by this.
    std::string (*answer)(const std::string& request);
};

/// Gives the work's answer, from another process whose stack has room for very deep recursion. Nothing else that it
/// changes or prints comes back. The error completes a sentence: "crashed", for one.
/// Throws a Failure if the system cannot start a process.
Result<std::string> run_isolated(const IsolatedWork& work, const std::string& request, const IsolationLimits& limits);

/// The whole of that helper program, which exists only on Windows. Gives its exit code.
int serve_isolated(std::span<const IsolatedWork> choices, std::span<char* const> arguments);

/// For the work, once it has done what the limit is meant for.
void lift_memory_limit();

} // namespace marionette::platform
