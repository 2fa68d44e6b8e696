#pragma once

#include <marionette/geometry.hpp>

#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::formats {

/// Quoted and escaped.
[[nodiscard]] std::string json_string(std::string_view text);

/// With the replacement character for each byte that is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// With the fewest digits that read back exactly.
[[nodiscard]] std::string json_list(std::span<const double> numbers);

[[nodiscard]] std::string json_point(const Vec3& point);

/// As `[x, y, z, w]`.
[[nodiscard]] std::string json_quaternion(const Quat& turn);

struct JsonMember;
using JsonObject = std::vector<JsonMember>;

/// The text of one JSON value, as traces and takes spell it: on one line, with members in the order given, and with
/// the fewest digits that read back exactly.
struct JsonValue {
    JsonValue() = default;
    JsonValue(bool flag) : text(flag ? "true" : "false") {}
    JsonValue(std::integral auto number) : text(std::to_string(number)) {}
    JsonValue(float number);
    JsonValue(double number);
    JsonValue(std::string_view words);
    JsonValue(const char* words) : JsonValue(std::string_view(words)) {}
    JsonValue(const std::string& words) : JsonValue(std::string_view(words)) {}
    JsonValue(const Vec3& point);
    JsonValue(const Quat& rotation);
    JsonValue(const Rigid& pose);
    JsonValue(const JsonObject& members);
    JsonValue(const std::ranges::range auto& items) : text("[") {
        for (const auto& item : items) {
            text += (text.size() > 1 ? ", " : "") + JsonValue(item).text;
        }
        text += "]";
    }

    /// For text that is JSON already.
    [[nodiscard]] static JsonValue raw(std::string json);

    std::string text = "null";
};

struct JsonMember {
    std::string_view key; ///< One that needs no escaping.
    JsonValue value;
};

} // namespace marionette::formats
