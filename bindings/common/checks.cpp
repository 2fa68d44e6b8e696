#include "bindings/common/checks.hpp"

#include "ik/model/surface.hpp"

#include <marionette/model.hpp>

#include <stdexcept>

namespace marionette::common {

void refuse(std::string_view what, std::string_view cause) {
    throw std::invalid_argument(std::string(what).append(" ").append(cause));
}

void require_count(std::size_t count, std::size_t expected, std::string_view what) {
    if (count != expected) {
        refuse(what, "is " + std::to_string(count) + ", and must be " + std::to_string(expected));
    }
}

double duration(double seconds, std::string_view what) {
    require(finite(seconds, what) >= 0, what, "is negative");
    return seconds;
}

double fraction(double number, std::string_view what) {
    require(number >= 0 && number <= 1, what, "must be from 0 to 1");
    return number;
}

int joint_of(const Skeleton& skeleton, std::int64_t joint, std::string_view what) {
    if (joint < 0 || joint >= skeleton.size()) {
        refuse(what, "is " + std::to_string(joint) + ", and the skeleton's joints are 0 to " +
                         std::to_string(skeleton.size() - 1));
    }
    return static_cast<int>(joint);
}

void require_within_limits(const Joint& joint, double value) {
    constexpr double slack = 1e-3;
    if (value_count(joint.kind) == 1 && !joint.mimic && !(std::abs(joint.limits[0].clamp(value) - value) < slack)) {
        refuse("the value for " + joint.name, "is outside its limits");
    }
}

Skeleton checked_skeleton(std::vector<Joint> joints) {
    require(!joints.empty() && joints.size() <= max_joints, "a skeleton", "must have from 1 to 100,000 joints");
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const Joint& joint = joints[index];
        const std::string what = "joint " + (joint.name.empty() ? std::to_string(index) : "'" + joint.name + "'");
        finite(joint.axis, what);
        all_finite<double>(joint.rest, what);
        const auto has_room = [](const Range& range) {
            return range.min < largest_number && range.max > -largest_number;
        };
        require(std::ranges::all_of(joint.limits, has_room) && (!joint.cone || has_room(joint.cone->twist)), what,
                "has a range with no finite number in it");
        require(finite(joint.max_speed.value_or(1), what) > 0, what, "has a speed limit that is not above zero");
        if (const std::optional<Mimic>& mimic = joint.mimic) {
            all_finite<double>(std::array{mimic->multiplier, mimic->offset}, what);
            require(value_count(joint.kind) == 1 && mimic->source >= 0 && mimic->source < std::ssize(joints) &&
                        value_count(joints[mimic->source].kind) == 1,
                    what, "is a mimic, so it and its source must be hinges or sliders");
        }
    }
    return Skeleton(std::move(joints));
}

Mesh checked_mesh(std::span<const float> positions, std::span<const float> normals,
                  std::span<const std::uint32_t> indices) {
    const auto points = [](std::span<const float> numbers, std::string_view what) {
        constexpr float largest = 1e9F; // Meshes are in single precision.
        require(std::ranges::all_of(numbers, [](float one) { return std::abs(one) < largest; }), what,
                "have a number that is not finite, or is beyond 1e9");
        std::vector<glm::vec3> all(numbers.size() / 3);
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] = {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
        }
        return all;
    };
    Mesh mesh{points(positions, "the positions"), points(normals, "the normals"), {indices.begin(), indices.end()}};
    require(!mesh.positions.empty(), "the mesh", "has no vertices");
    require(std::ranges::all_of(indices, [&](std::uint32_t index) { return index < mesh.positions.size(); }),
            "a triangle", "names a vertex that the mesh does not have");
    mesh.normals.resize(mesh.positions.size());
    ik::finish_normals(mesh);
    return mesh;
}

} // namespace marionette::common
