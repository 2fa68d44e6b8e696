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

/// An Error as an exception, for failures that only `main` can handle.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value, or the error that prevented it.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }

    /// These throw the error as a Failure if there is no value.
    T& operator*() & { return value_of(*this); }
    const T& operator*() const& { return value_of(*this); }
    T operator*() && { return std::move(value_of(*this)); }
    T* operator->() { return &value_of(*this); }
    const T* operator->() const { return &value_of(*this); }
    T or_throw() && { return *std::move(*this); }

    /// Call only if there is no value.
    [[nodiscard]] const Error& error() const { return std::get<1>(content_); }

private:
    template <typename Self>
    static auto& value_of(Self& self) {
        if (!self) {
            throw Failure(self.error().message);
        }
        return std::get<0>(self.content_);
    }

    std::variant<T, Error> content_;
};

} // namespace marionette
