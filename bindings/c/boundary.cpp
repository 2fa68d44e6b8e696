#include "bindings/c/boundary.hpp"

#include <cstdio>
#include <stdexcept>

namespace marionette::c {
namespace {

/// Fixed, so that reporting an error cannot fail.
thread_local std::array<char, 1024> last_message{};

MarionetteError report(MarionetteError code, const char* message) noexcept {
    std::snprintf(last_message.data(), last_message.size(), "%s", message);
    return code;
}

MarionetteVec3 written(const Vec3& point) {
    return {point.x, point.y, point.z};
}

} // namespace

MarionetteError report_exception() noexcept {
    try {
        throw;
    } catch (const std::invalid_argument& error) {
        return report(MARIONETTE_INVALID_ARGUMENT, error.what());
    } catch (const std::bad_alloc&) {
        return report(MARIONETTE_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return report(MARIONETTE_INTERNAL_ERROR, error.what());
    } catch (...) {
        return report(MARIONETTE_INTERNAL_ERROR, "an unknown exception was thrown");
    }
}

Vec3 read(const MarionetteVec3& point, std::string_view what) {
    return finite(Vec3{point.x, point.y, point.z}, what);
}

Quat read(const MarionetteQuat& turn, std::string_view what) {
    const Quat given(finite(turn.w, what), finite(Vec3{turn.x, turn.y, turn.z}, what));
    const double squared = glm::dot(given, given);
    require(std::isnormal(squared), what, "has an orientation of all zeros; for no turn, w is 1");
    // One that is already of unit length is left alone, so that a joint which does not move comes back bit for bit.
    return std::abs(squared - 1) < 1e-12 ? given : glm::normalize(given);
}

Rigid read(const MarionettePose& pose, std::string_view what) {
    return {read(pose.position, what), read(pose.orientation, what)};
}

Transform read(const MarionetteTransform& transform, std::string_view what) {
    const Vec3 scale = read(transform.scale, what);
    require(scale.x != 0 && scale.y != 0 && scale.z != 0, what, "has a scale of zero; for none, it is 1");
    return {read(transform.position, what), read(transform.orientation, what), scale};
}

std::optional<Rigid> read(const MarionetteOptionalPose& pose, std::string_view what) {
    return pose.present != 0 ? std::optional(read(pose.pose, what)) : std::nullopt;
}

Mesh read(const MarionetteMesh& mesh) {
    return common::checked_mesh(array(mesh.positions, mesh.vertex_count, "the array of positions", 3),
                                array(mesh.normals, mesh.normals == nullptr ? 0 : mesh.vertex_count, "the normals", 3),
                                array(mesh.indices, mesh.triangle_count, "the array of indices", 3));
}

void read_pose(const MarionetteTransform* from, std::size_t joint_count, std::span<Transform> pose) {
    require_count(joint_count, pose.size(), "joint_count");
    std::ranges::transform(array(from, joint_count, "the pose"), pose.begin(),
                           [](const MarionetteTransform& one) { return read(one, "the pose"); });
}

MarionettePose written(const Rigid& pose) {
    const Quat& turn = pose.orientation;
    return {written(pose.position), {turn.x, turn.y, turn.z, turn.w}};
}

MarionetteTransform written(const Transform& transform) {
    const auto [position, orientation] = written(transform.rigid());
    return {position, orientation, written(transform.scale)};
}

void write_pose(std::span<const Transform> pose, MarionetteTransform* to, std::size_t joint_count) {
    require_count(joint_count, pose.size(), "joint_count");
    std::ranges::transform(pose, array(to, joint_count, "the pose").begin(),
                           [](const Transform& one) { return written(one); });
}

} // namespace marionette::c

int32_t marionette_api_version() {
    return MARIONETTE_API_VERSION;
}

const char* marionette_version() {
    return MARIONETTE_VERSION;
}

const char* marionette_error_message() {
    return marionette::c::last_message.data();
}
