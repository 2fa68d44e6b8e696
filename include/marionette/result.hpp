// How the file readers and writers fail.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace marionette {

/// What went wrong, in words for the user: `FILE:LINE: cause`, with what to do where that is known.
struct Error {
    std::string message;
};

/// An error as an exception, for where nothing nearer than `main` can help.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value, or the reason that outside input gave none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }
    T& operator*() { return std::get<0>(content_); }
    const T& operator*() const { return std::get<0>(content_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Error& error() const { return std::get<1>(content_); }

    /// The value; an error becomes a Failure.
    T or_throw() && {
        if (!*this) {
            throw Failure(error().message);
        }
        return std::move(**this);
    }

private:
    std::variant<T, Error> content_;
};

/// The result of work that yields no value. Return `success`.
using Status = Result<std::monostate>;
inline constexpr std::monostate success;

} // namespace marionette
