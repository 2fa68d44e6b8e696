#pragma once

#include <cstddef>

namespace marionette {

/// How often this program has called `new`.
[[nodiscard]] std::size_t allocation_count();

} // namespace marionette
