#pragma once

#include <marionette/result.hpp>

namespace marionette {

/// The result of work that yields no value. Return `success`. It is not public, since Xlib has a macro of this name.
using Status = Result<std::monostate>;
inline constexpr std::monostate success;

/// Like `or_throw`, for an error that gives only the cause. The Failure reads `CONTEXT: cause`.
template <typename T>
T value_or_throw(Result<T> result, const std::string& context) {
    if (!result) {
        throw Failure(context + ": " + result.error().message);
    }
    return std::move(*result);
}

} // namespace marionette
