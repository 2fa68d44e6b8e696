#pragma once

#include <marionette/result.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace marionette::platform {

struct IsolationLimits {
    std::uint64_t memory = 0; ///< Bytes that the work may allocate, after which it gets std::bad_alloc.
    unsigned seconds = 0;     ///< Of processor time.
};

/// Runs `work` in a copy of this process, on a stack with room for very deep recursion, and gives what it returns.
/// Nothing else that it changes or prints comes back. The error completes a sentence: "crashed", for one.
/// Throws a Failure if the system cannot start a process.
Result<std::string> run_isolated(const std::function<std::string()>& work, const IsolationLimits& limits);

/// For `work`, once it has done what the limit is meant for.
void lift_memory_limit();

} // namespace marionette::platform
