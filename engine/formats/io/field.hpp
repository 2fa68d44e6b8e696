#pragma once

#include "engine/formats/io/json_tape.hpp"

#include <marionette/skeleton.hpp>

#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace marionette::formats {

/// A JSON value that knows its path, such as `joints[3].axis`. It may be absent; null counts as absent.
/// A value of the wrong type or range throws a Failure that names the path.
class Field {
public:
    class Children;

    static constexpr double largest_number = 3e38; ///< So that a float holds any number.

    /// The top value. `tape` must outlive it.
    explicit Field(const JsonTape& tape) : tape_(&tape) {}

    explicit operator bool() const;
    [[nodiscard]] bool is_flag() const { return is(JsonTape::Kind::flag); }
    [[nodiscard]] bool is_number() const { return is(JsonTape::Kind::number); }
    [[nodiscard]] bool is_text() const { return is(JsonTape::Kind::text); }
    [[nodiscard]] bool is_list() const { return is(JsonTape::Kind::list); }
    [[noreturn]] void fail(std::string_view cause) const;

    /// Requires an object with no key outside `known`.
    void expect_keys(std::span<const std::string_view> known) const;
    void expect_keys(std::initializer_list<std::string_view> known) const {
        expect_keys(std::span(known.begin(), known.size()));
    }
    /// `key` must outlive the result.
    [[nodiscard]] Field operator[](std::string_view key) const;
    /// An absent object or list is empty.
    [[nodiscard]] Children members() const;
    [[nodiscard]] Children items() const;
    /// Of an object or a list. Anything else has none.
    [[nodiscard]] Children children() const;
    /// The key of a member.
    [[nodiscard]] const std::string& name() const { return tape_->texts[node().name]; }

    [[nodiscard]] bool flag_or(bool absent) const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double absent) const { return *this ? number() : absent; }
    [[nodiscard]] double within(const Range& range, double absent) const;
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
    /// Of any length but zero.
    [[nodiscard]] Vec3 direction() const;
    [[nodiscard]] Quat quaternion() const;

private:
    Field(const JsonTape* tape, std::uint32_t node, std::string_view missing = {})
        : tape_(tape), node_(node), missing_(missing) {}

    [[nodiscard]] const JsonTape::Node& node() const { return tape_->nodes[node_]; }
    [[nodiscard]] bool is(JsonTape::Kind wanted) const { return missing_.empty() && node().kind == wanted; }
    /// Fails if it is absent.
    [[nodiscard]] JsonTape::Kind kind() const;
    /// Found by a walk from the top, as only errors need it.
    [[nodiscard]] std::string place() const;
    [[nodiscard]] std::string described() const;

    const JsonTape* tape_;
    std::uint32_t node_ = 0;
    std::string_view missing_; ///< If it is not empty, this field is the member that `node_` lacks.
};

/// The members of an object or the items of a list, for a range-based for.
class Field::Children {
public:
    struct Iterator {
        Field field;

        Field operator*() const { return field; }
        void operator++() { field.node_ = field.node().after; }
        bool operator!=(const Iterator& other) const { return field.node_ != other.field.node_; }
    };

    Children(const Field& first, const Field& end, std::size_t size) : first_{first}, end_{end}, size_(size) {}

    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] Iterator end() const { return end_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::vector<Field> to_vector() const;

private:
    Iterator first_;
    Iterator end_;
    std::size_t size_;
};

/// Parses a file and hands its top value to `read`, whose Failure is thrown again with the file's name.
void read_fields(const std::filesystem::path& path, const std::function<void(const Field&)>& read);

} // namespace marionette::formats
