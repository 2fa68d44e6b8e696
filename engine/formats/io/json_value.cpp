#include "engine/formats/io/json_value.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>

namespace marionette::formats {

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
