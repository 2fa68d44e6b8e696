#pragma once

#include <functional>

namespace marionette::platform {

/// Runs `work`, which must not throw, to its end on a stack that has room for very deep recursion.
void run_on_deep_stack(std::function<void()> work);

} // namespace marionette::platform
