#pragma once

#include "engine/formats/io/json_lines.hpp"

#include <functional>

namespace marionette::formats {

/// A JSON value with its path, such as `joints[3].axis`. It may be absent; null counts as absent.
/// A value of the wrong type or range throws a Failure that names the path.
class Field {
public:
    Field(const Json* value, std::string place) : value_(value), place_(std::move(place)) {}

    explicit operator bool() const;
    [[noreturn]] void fail(std::string_view cause) const;

    /// Requires an object with no key outside `known`.
    void expect_keys(const std::vector<std::string_view>& known) const;
    [[nodiscard]] Field operator[](const std::string& key) const;
    /// An absent object or list is empty.
    [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;
    [[nodiscard]] std::vector<Field> items() const;

    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double absent) const { return *this ? number() : absent; }
    /// From 0 to below `count`.
    [[nodiscard]] std::size_t index(std::size_t count) const;
    [[nodiscard]] std::string text() const;
    /// The string's index in `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// A list whose length is a multiple of `group`.
    [[nodiscard]] std::vector<double> numbers(std::size_t group = 1) const;
    [[nodiscard]] std::vector<double> exactly(std::size_t count) const;
    [[nodiscard]] std::vector<std::uint32_t> indices(std::size_t count, std::size_t group = 1) const;
    [[nodiscard]] Vec3 vec3() const;
    [[nodiscard]] Quat quaternion() const;

private:
    [[nodiscard]] const Json& present() const;

    const Json* value_;
    std::string place_;
};

/// Parses a file's text and hands its top value to `read`, whose Failure is thrown again with the file's name.
void read_fields(std::string_view text, const std::string& file, const std::function<void(const Field&)>& read);

} // namespace marionette::formats
