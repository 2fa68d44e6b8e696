#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

namespace marionette::formats {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) {
    return nlohmann::json::parse(json_string(text)).get<std::string>();
}

std::string json_list(std::span<const double> numbers) {
    std::string text = "[";
    for (const double number : numbers) {
        // Adding zero turns -0 into 0.
        text += fmt::format("{}{}", text.size() > 1 ? ", " : "", number + 0.0);
    }
    return text + "]";
}

std::string json_point(const Vec3& point) {
    return json_list(std::array{point.x, point.y, point.z});
}

std::string json_quaternion(const Quat& turn) {
    return json_list(std::array{turn.x, turn.y, turn.z, turn.w});
}

JsonValue::JsonValue(float number) : text(fmt::to_string(number)) {}
JsonValue::JsonValue(double number) : text(fmt::to_string(number)) {}
JsonValue::JsonValue(std::string_view words) : text(json_string(words)) {}
JsonValue::JsonValue(const Vec3& point) : text(json_point(point)) {}
JsonValue::JsonValue(const Quat& rotation) : text(json_quaternion(rotation)) {}
JsonValue::JsonValue(const Rigid& pose)
    : JsonValue(JsonObject{{"position", pose.position}, {"orientation", pose.orientation}}) {}

JsonValue::JsonValue(const JsonObject& members) : text("{") {
    for (const auto& [key, value] : members) {
        text.append(text.size() > 1 ? ", \"" : "\"").append(key).append("\": ").append(value.text);
    }
    text += "}";
}

JsonValue JsonValue::raw(std::string json) {
    JsonValue value;
    value.text = std::move(json);
    return value;
}

} // namespace marionette::formats
