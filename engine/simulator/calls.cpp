#include "engine/simulator/calls.hpp"

#include <cmath>
#include <string>
#include <unordered_map>

namespace marionette::simulator {
namespace {

std::unordered_map<std::uint64_t, Object*> live_objects;
std::uint64_t last_id = 0;

} // namespace

std::mutex runtime_mutex;
std::condition_variable_any frame_loop_changed;

Commands joined(std::initializer_list<Commands> groups) {
    Commands all;
    for (const Commands& group : groups) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

Object::Object() : id_(++last_id) {
    live_objects.emplace(id_, this);
}

Object::~Object() {
    live_objects.erase(id_);
}

Object* Object::with_id(std::uint64_t id) {
    const auto found = live_objects.find(id);
    return found == live_objects.end() ? nullptr : found->second;
}

XrResult write_string(std::string_view text, std::uint32_t capacity, std::uint32_t* count, char* buffer) {
    if (const std::span field = output_array(text.size() + 1, capacity, count, buffer); !field.empty()) {
        fill_field(field, text);
    }
    return XR_SUCCESS;
}

void fill_field(std::span<char> field, std::string_view text) {
    field[text.copy(field.data(), field.size() - 1)] = '\0';
}

std::string_view checked_field(std::span<const char> field, XrResult otherwise) {
    require(std::find(field.begin(), field.end(), '\0') != field.end(), otherwise);
    return field.data();
}

void check_time(XrTime time) {
    require(time > 0, XR_ERROR_TIME_INVALID);
}

Rigid checked_pose(const XrPosef& pose) {
    constexpr double length_tolerance = 0.01; // The specification's.
    const Quat orientation{pose.orientation.w, pose.orientation.x, pose.orientation.y, pose.orientation.z};
    const Vec3 position{pose.position.x, pose.position.y, pose.position.z};
    require(std::abs(glm::length(orientation) - 1) <= length_tolerance && std::isfinite(glm::length(position)),
            XR_ERROR_POSE_INVALID);
    return {position, glm::normalize(orientation)};
}

XrPosef to_xr(const Rigid& pose) {
    const glm::quat orientation(pose.orientation);
    return {{orientation.x, orientation.y, orientation.z, orientation.w}, to_xr(pose.position)};
}

XrVector3f to_xr(const Vec3& vector) {
    const glm::vec3 single(vector);
    return {single.x, single.y, single.z};
}

Vec3 rotation_between(const Quat& from, const Quat& to) {
    const Quat turn = (glm::dot(from, to) < 0 ? -to : to) * glm::conjugate(from);
    const Vec3 axis{turn.x, turn.y, turn.z};
    const double sine = glm::length(axis);
    return sine > 0 ? axis * (2 * std::atan2(sine, turn.w) / sine) : axis;
}

} // namespace marionette::simulator
