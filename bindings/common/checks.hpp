// The library trusts its callers' sizes and numbers, so the bindings check them. All of these throw
// std::invalid_argument, with a cause that starts with `what`.
#pragma once

#include <marionette/body.hpp>
#include <marionette/mesh.hpp>

namespace marionette::common {

/// Beyond this, products of a few numbers could overflow.
inline constexpr double largest_number = 1e30;

[[noreturn]] void refuse(std::string_view what, std::string_view cause);

inline void require(bool holds, std::string_view what, std::string_view cause) {
    if (!holds) {
        refuse(what, cause);
    }
}

void require_count(std::size_t count, std::size_t expected, std::string_view what);

/// These give their argument back.
inline double finite(double number, std::string_view what) {
    require(std::abs(number) < largest_number, what, "has a number that is not finite, or is beyond 1e30");
    return number;
}

inline Vec3 finite(const Vec3& point, std::string_view what) {
    return {finite(point.x, what), finite(point.y, what), finite(point.z, what)};
}

template <typename Number>
std::span<const Number> all_finite(std::span<const Number> numbers, std::string_view what) {
    for (const Number number : numbers) {
        finite(number, what);
    }
    return numbers;
}

/// Finite and not negative.
double duration(double seconds, std::string_view what);
/// From 0 to 1.
double fraction(double number, std::string_view what);
int joint_of(const Skeleton& skeleton, std::int64_t joint, std::string_view what);

/// For a hinge or a slider. A real robot's reading may be a hair outside its range, so that much is allowed.
void require_within_limits(const Joint& joint, double value);

/// Checks what Skeleton's constructor does not.
[[nodiscard]] Skeleton checked_skeleton(std::vector<Joint> joints);

/// From three numbers for each vertex and triangle. With no `normals`, they are computed.
[[nodiscard]] Mesh checked_mesh(std::span<const float> positions, std::span<const float> normals,
                                std::span<const std::uint32_t> indices);

} // namespace marionette::common
