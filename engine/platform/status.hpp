#pragma once

#include <marionette/result.hpp>

namespace marionette {

/// The result of work that yields no value. Return `success`. It is not public, since Xlib has a macro of this name.
using Status = Result<std::monostate>;
inline constexpr std::monostate success;

} // namespace marionette
