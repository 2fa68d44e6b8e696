#include "bindings/python/native/arrays.hpp"

#include "engine/formats/lookup.hpp"
#include "engine/formats/node_tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::python {
namespace {

constexpr double rounding = 2e-3; // Matrices are often typed, or stored, with three decimals.

bool ends_in(const py::array& array, std::initializer_list<py::ssize_t> tail) {
    return array.ndim() >= std::ssize(tail) &&
           std::equal(tail.begin(), tail.end(), array.shape() + array.ndim() - tail.size(),
                      [](py::ssize_t wanted, py::ssize_t size) { return wanted == any_size || wanted == size; });
}

[[noreturn]] void refuse_shape(const py::array& array, std::initializer_list<py::ssize_t> tail, std::string_view lead,
                               std::string_view what) {
    std::vector<std::string> sizes;
    for (const py::ssize_t size : tail) {
        sizes.push_back(size == any_size ? "n" : std::to_string(size));
    }
    common::refuse(what, fmt::format("must have the shape ({}{}), not ({})", lead, fmt::join(sizes, ", "),
                                     fmt::join(array.shape(), array.shape() + array.ndim(), ", ")));
}

glm::dmat4 affine_at(const double* rows, std::string_view what) {
    common::all_finite(std::span(rows, matrix_size), what);
    require(std::abs(rows[12]) + std::abs(rows[13]) + std::abs(rows[14]) + std::abs(rows[15] - 1) < rounding, what,
            "has a matrix whose last row is not 0, 0, 0, 1; the translation goes in the last column");
    glm::dmat4 matrix(1);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = rows[4 * row + column];
        }
    }
    return matrix;
}

bool is_rotation(const glm::dmat3& axes) {
    const auto is_near = [](double number, double wanted) { return std::abs(number - wanted) < 2 * rounding; };
    const Vec3 off = glm::cross(axes[0], axes[1]) - axes[2];
    return is_near(glm::dot(axes[0], axes[0]), 1) && is_near(glm::dot(axes[1], axes[1]), 1) &&
           is_near(glm::dot(axes[0], axes[1]), 0) && glm::dot(off, off) < 4 * rounding * rounding;
}

} // namespace

Shape batch_shape(const py::array& array, std::initializer_list<py::ssize_t> tail, std::string_view what) {
    if (!ends_in(array, tail)) {
        refuse_shape(array, tail, "..., ", what);
    }
    return {array.shape(), array.shape() + array.ndim() - tail.size()};
}

void require_shape(const py::array& array, std::initializer_list<py::ssize_t> shape, std::string_view what) {
    if (array.ndim() != std::ssize(shape) || !ends_in(array, shape)) {
        refuse_shape(array, shape, "", what);
    }
}

Shape followed_by(Shape shape, std::initializer_list<py::ssize_t> tail) {
    shape.insert(shape.end(), tail);
    return shape;
}

Rigid rigid_at(const double* matrix, std::string_view what) {
    const glm::dmat4 affine = affine_at(matrix, what);
    require(is_rotation(glm::dmat3(affine)), what,
            "has a matrix that scales, shears or mirrors; a pose only turns and moves");
    return {Vec3(affine[3]), glm::normalize(glm::quat_cast(glm::dmat3(affine)))};
}

Transform transform_at(const double* matrix, std::string_view what) {
    const glm::dmat4 affine = affine_at(matrix, what);
    const Transform transform = formats::transform_of(affine);
    const Vec3& scale = transform.scale;
    const bool is_flat = scale.x * scale.y * scale.z == 0; // As when a clip hides a part.
    require(is_flat || is_rotation({Vec3(affine[0]) / scale.x, Vec3(affine[1]) / scale.y, Vec3(affine[2]) / scale.z}),
            what, "has a matrix that shears");
    return transform;
}

void put_matrix(const glm::dmat4& matrix, double* to) {
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            to[4 * row + column] = matrix[column][row];
        }
    }
}

void put_matrix(const Rigid& pose, double* to) {
    put_matrix(matrix_of(pose), to);
}

Vec3 as_vector(py::handle object, std::string_view what) {
    const Doubles array = as_array(object, what);
    require_shape(array, {3}, what);
    return common::finite(Vec3{array.at(0), array.at(1), array.at(2)}, what);
}

Rigid as_rigid(py::handle object, std::string_view what) {
    const Doubles array = as_array(object, what);
    require_shape(array, {4, 4}, what);
    return rigid_at(array.data(), what);
}

std::optional<Rigid> as_optional_rigid(py::handle object, std::string_view what) {
    return object.is_none() ? std::nullopt : std::optional(as_rigid(object, what));
}

Pose as_pose(py::handle object, const Skeleton& skeleton) {
    Pose pose = rest_pose(skeleton);
    if (!object.is_none()) {
        const Doubles array = as_array(object, "pose");
        require_shape(array, {skeleton.size(), 4, 4}, "pose");
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            pose[joint] = transform_at(array.data() + joint * matrix_size, "pose");
        }
    }
    return pose;
}

Doubles to_array(std::span<const double> numbers) {
    Doubles array(Shape{std::ssize(numbers)});
    std::ranges::copy(numbers, array.mutable_data());
    return array;
}

Doubles to_array(const glm::dmat4& matrix) {
    Doubles array(Shape{4, 4});
    put_matrix(matrix, array.mutable_data());
    return array;
}

Doubles to_array(const Pose& pose) {
    return to_matrices(pose, [](const Transform& one) { return matrix_of(one); });
}

std::size_t choose(std::span<const std::string_view> names, std::string_view name, std::string_view what) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        common::refuse(what, fmt::format("is '{}', and must be one of {}", name, fmt::join(names, ", ")));
    }
    return found - names.begin();
}

void refuse_mimic(const Skeleton& skeleton, int joint) {
    if (const std::optional<Mimic>& mimic = skeleton[joint].mimic) {
        common::refuse(skeleton[joint].name,
                       fmt::format("mimics {}; set that joint instead", skeleton[mimic->source].name));
    }
}

int joint_named(const Model& model, std::string_view name) {
    return formats::find_joint(model, name).or_throw();
}

} // namespace marionette::python
