#include "engine/formats/io/field.hpp"

#include "engine/formats/io/json_lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::formats {

using Kind = JsonTape::Kind;

Field::operator bool() const {
    return missing_.empty() && node().kind != Kind::null;
}

std::string Field::place() const {
    std::string path;
    for (Field outer(*tape_); outer.node_ != node_;) {
        std::size_t index = 0;
        auto inner = outer.children().begin();
        for (; inner.field.node().after <= node_; ++inner) {
            ++index;
        }
        path += outer.node().kind == Kind::list ? fmt::format("[{}]", index) : "." + inner.field.name();
        outer = *inner;
    }
    if (!missing_.empty()) {
        path.append(".").append(missing_);
    }
    return path.empty() ? "the document" : path.substr(path.starts_with('.') ? 1 : 0);
}

std::string Field::described() const {
    switch (const double value = node().value; kind()) {
    case Kind::list:
        return fmt::format("a list of {}", children().size());
    case Kind::object:
        return "an object";
    case Kind::text:
        return describe(Json(text()));
    case Kind::flag:
        return value == 0 ? "false" : "true";
    default:
        return fmt::format("{}", value);
    }
}

void Field::fail(std::string_view cause) const {
    throw Failure(fmt::format("{} {}", place(), cause));
}

Kind Field::kind() const {
    if (!*this) {
        fail("is missing");
    }
    return node().kind;
}

Field::Children Field::children() const {
    return is(Kind::list) || is(Kind::object)
               ? Children({tape_, node_ + 1}, {tape_, node().after}, static_cast<std::size_t>(node().value))
               : Children(*this, *this, 0);
}

std::vector<Field> Field::Children::to_vector() const {
    std::vector<Field> fields;
    fields.reserve(size_);
    for (const Field& field : *this) {
        fields.push_back(field);
    }
    return fields;
}

void Field::expect_keys(std::span<const std::string_view> known) const {
    if (kind() != Kind::object) {
        fail("must be an object, {...}, not " + described());
    }
    for (const Field& member : children()) {
        if (std::ranges::find(known, member.name()) == known.end()) {
            check_keys(Json::object({{member.name(), nullptr}}), place(), {known.begin(), known.end()}).or_throw();
        }
    }
}

Field Field::operator[](std::string_view key) const {
    Field found(tape_, node_, missing_.empty() ? key : missing_);
    if (*this && kind() == Kind::object) {
        for (const Field& member : children()) {
            found = member.name() == key ? member : found;
        }
    }
    return found;
}

Field::Children Field::members() const {
    if (*this && kind() != Kind::object) {
        fail("must be an object, not " + described());
    }
    return children();
}

Field::Children Field::items() const {
    if (*this && kind() != Kind::list) {
        fail("must be a list, not " + described());
    }
    return children();
}

double Field::number() const {
    if (kind() != Kind::number) {
        fail("must be a number, not " + described());
    }
    if (std::abs(node().value) > largest_number) {
        fail("is too large");
    }
    return node().value;
}

bool Field::flag_or(bool absent) const {
    if (*this && kind() != Kind::flag) {
        fail("must be true or false, not " + described());
    }
    return *this ? node().value != 0 : absent;
}

double Field::within(const Range& range, double absent) const {
    const double value = number_or(absent);
    if (!range.contains(value)) {
        fail(fmt::format("must be from {} to {}, not {}", range.min, range.max, value));
    }
    return value;
}

std::size_t Field::index(std::size_t count) const {
    const double value = number();
    if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value)) {
        fail(fmt::format("must be a whole number from 0 to below {}, not {}", count, value));
    }
    return static_cast<std::size_t>(value);
}

std::string Field::text() const {
    if (kind() != Kind::text) {
        fail("must be text, not " + described());
    }
    return tape_->texts[static_cast<std::size_t>(node().value)];
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end()) {
        fail(fmt::format("must be one of {}, not {}", fmt::join(names, ", "), described()));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<double> Field::numbers(std::size_t group) const {
    if (kind() != Kind::list) {
        fail("must be a list of numbers, not " + described());
    }
    std::vector<double> found;
    found.reserve(children().size());
    for (const Field& item : children()) {
        found.push_back(item.number());
    }
    if (found.size() % group != 0) {
        fail(fmt::format("has {} numbers, which is no multiple of {}", found.size(), group));
    }
    return found;
}

std::vector<double> Field::exactly(std::size_t count) const {
    std::vector<double> found = numbers();
    if (found.size() != count) {
        fail(fmt::format("has {} numbers, but needs {}", found.size(), count));
    }
    return found;
}

std::vector<std::uint32_t> Field::indices(std::size_t count, std::size_t group) const {
    std::vector<std::uint32_t> found;
    for (const double value : numbers(group)) {
        if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value)) {
            fail(fmt::format("must hold whole numbers from 0 to below {}, not {}", count, value));
        }
        found.push_back(static_cast<std::uint32_t>(value));
    }
    return found;
}

Vec3 Field::vec3() const {
    const std::vector<double> three = exactly(3);
    return {three[0], three[1], three[2]};
}

Vec3 Field::direction() const {
    const Vec3 along = vec3();
    if (!std::isnormal(glm::dot(along, along))) {
        fail("has no length");
    }
    return along;
}

Quat Field::quaternion() const {
    const Result<Quat> turn = read_quaternion(Json(exactly(4)), "");
    if (!turn) {
        throw Failure(place() + turn.error().message);
    }
    return *turn;
}

void read_fields(const std::filesystem::path& path, const std::function<void(const Field&)>& read) {
    const JsonTape tape = read_json_tape(path);
    try {
        read(Field(tape));
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: {}", path.string(), fault.what()));
    }
}

} // namespace marionette::formats
