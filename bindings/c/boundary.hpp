// What every function of the C interface does at its edge: checking, converting, and turning exceptions into codes.
#pragma once

#include "bindings/common/checks.hpp"

#include <marionette/marionette.h>

struct MarionetteSkeleton {
    marionette::Skeleton skeleton;
};

namespace marionette::c {

using common::finite, common::require, common::require_count;

/// Keeps the message of the exception that is being handled, and gives its code.
MarionetteError report_exception() noexcept;

MarionetteError guarded(const auto& work) noexcept {
    try {
        work();
        return MARIONETTE_OK;
    } catch (...) {
        return report_exception();
    }
}

template <typename T>
T& at(T* pointer, std::string_view what) {
    if (pointer == nullptr) {
        common::refuse(what, "is NULL");
    }
    return *pointer;
}

/// `count` groups of `width`. With a count of zero, the pointer may be null.
template <typename T>
std::span<T> array(T* pointer, std::size_t count, std::string_view what, std::size_t width = 1) {
    // A negative number that was cast to a size is caught here.
    constexpr std::size_t most_elements = std::size_t{1} << 31;
    require(width == 0 || count < most_elements / width, what, "has a count of 2^31 numbers or more");
    return {count * width == 0 ? pointer : &at(pointer, what), count * width};
}

/// `make` gives the object that the handle holds.
template <typename Handle>
MarionetteError create(Handle** handle, const auto& make) noexcept {
    return guarded([&] {
        at(handle, "the place for the handle") = nullptr;
        *handle = new (std::nothrow) Handle(make());
        if (*handle == nullptr) {
            throw std::bad_alloc();
        }
    });
}

inline const Skeleton& skeleton_of(const MarionetteSkeleton* handle) {
    return at(handle, "the skeleton").skeleton;
}

[[nodiscard]] Vec3 read(const MarionetteVec3& point, std::string_view what);
[[nodiscard]] Quat read(const MarionetteQuat& turn, std::string_view what);
[[nodiscard]] Rigid read(const MarionettePose& pose, std::string_view what);
[[nodiscard]] Transform read(const MarionetteTransform& transform, std::string_view what);
[[nodiscard]] std::optional<Rigid> read(const MarionetteOptionalPose& pose, std::string_view what);
[[nodiscard]] Mesh read(const MarionetteMesh& mesh);
/// `pose` says how many joints there must be.
void read_pose(const MarionetteTransform* from, std::size_t joint_count, std::span<Transform> pose);
/// One of the enumeration's first `count` values.
template <typename Enum>
Enum read_enum(std::int32_t value, int count, std::string_view what) {
    require(value >= 0 && value < count, what, "is none of its constants");
    return static_cast<Enum>(value);
}

[[nodiscard]] MarionettePose written(const Rigid& pose);
[[nodiscard]] MarionetteTransform written(const Transform& transform);
void write_pose(std::span<const Transform> pose, MarionetteTransform* to, std::size_t joint_count);

} // namespace marionette::c
