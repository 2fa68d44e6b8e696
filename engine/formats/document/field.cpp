#include "engine/formats/document/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace marionette::formats {

constexpr double largest = 3e38; // Meshes and tracks are kept as floats.

Field::operator bool() const {
    return value_ != nullptr && !value_->is_null();
}

void Field::fail(std::string_view cause) const {
    throw Failure(fmt::format("{} {}", place_.empty() ? "the document" : place_, cause));
}

const Json& Field::present() const {
    if (!*this) {
        fail("is missing");
    }
    return *value_;
}

void Field::expect_keys(const std::vector<std::string_view>& known) const {
    check_keys(present(), place_.empty() ? "the document" : place_, known).or_throw();
}

Field Field::operator[](const std::string& key) const {
    const bool has = *this && value_->is_object() && value_->contains(key);
    return {has ? &value_->at(key) : nullptr, place_.empty() ? key : place_ + "." + key};
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    std::vector<std::pair<std::string, Field>> found;
    if (*this) {
        if (!value_->is_object()) {
            fail("must be an object, not " + describe(*value_));
        }
        for (auto member = value_->begin(); member != value_->end(); ++member) {
            found.emplace_back(member.key(), Field(&*member, place_ + "." + member.key()));
        }
    }
    return found;
}

std::vector<Field> Field::items() const {
    std::vector<Field> found;
    if (*this) {
        if (!value_->is_array()) {
            fail("must be a list, not " + describe(*value_));
        }
        for (const Json& item : *value_) {
            found.emplace_back(&item, fmt::format("{}[{}]", place_, found.size()));
        }
    }
    return found;
}

double Field::number() const {
    const double value = read_number(present(), place_).or_throw();
    if (std::abs(value) > largest) {
        fail("is too large");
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
    if (!present().is_string()) {
        fail("must be text, not " + describe(*value_));
    }
    return value_->get<std::string>();
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end()) {
        fail(fmt::format("must be one of {}, not {}", fmt::join(names, ", "), describe(*value_)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<double> Field::numbers(std::size_t group) const {
    if (!present().is_array()) {
        fail("must be a list of numbers, not " + describe(*value_));
    }
    std::vector<double> found;
    found.reserve(value_->size());
    for (const Json& item : *value_) {
        const bool plain = item.is_number() && std::abs(item.get<double>()) <= largest;
        found.push_back(plain ? item.get<double>()
                              : Field(&item, fmt::format("{}[{}]", place_, found.size())).number());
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

Quat Field::quaternion() const {
    return read_quaternion(present(), place_).or_throw();
}

void read_fields(std::string_view text, const std::string& file, const std::function<void(const Field&)>& read) {
    const Json top = parse_json_file(text, file);
    try {
        read(Field(&top, ""));
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: {}", file, fault.what()));
    }
}

} // namespace marionette::formats
