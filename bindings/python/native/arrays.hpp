// Between NumPy's arrays and the library's types. Bad input throws std::invalid_argument, which Python sees as a
// ValueError.
#pragma once

#include "bindings/common/checks.hpp"

#include <marionette/model.hpp>

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace marionette::python {

namespace py = pybind11;
using common::require;

template <typename Number>
using Array = py::array_t<Number, py::array::c_style | py::array::forcecast>;
using Doubles = Array<double>;
using Shape = std::vector<py::ssize_t>;

inline constexpr py::ssize_t any_size = -1;
inline constexpr std::size_t matrix_size = 16;

/// Anything that NumPy can make an array of.
template <typename Number = double>
[[nodiscard]] Array<Number> as_array(py::handle object, std::string_view what) {
    Array<Number> array = Array<Number>::ensure(object);
    require(static_cast<bool>(array), what, "must be an array of numbers");
    return array;
}

template <typename Number>
[[nodiscard]] std::span<const Number> numbers_in(const Array<Number>& array) {
    return {array.data(), static_cast<std::size_t>(array.size())};
}

template <typename Number>
[[nodiscard]] std::span<Number> room_in(Array<Number>& array) {
    return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

/// Checks that the shape ends in `tail`, and gives what comes before that.
[[nodiscard]] Shape batch_shape(const py::array& array, std::initializer_list<py::ssize_t> tail, std::string_view what);
void require_shape(const py::array& array, std::initializer_list<py::ssize_t> shape, std::string_view what);
[[nodiscard]] Shape followed_by(Shape shape, std::initializer_list<py::ssize_t> tail);

/// These take or fill 16 numbers, row after row. They need no GIL.
[[nodiscard]] Rigid rigid_at(const double* matrix, std::string_view what);
[[nodiscard]] Transform transform_at(const double* matrix, std::string_view what);
void put_matrix(const glm::dmat4& matrix, double* to);
void put_matrix(const Rigid& pose, double* to);

[[nodiscard]] Vec3 as_vector(py::handle object, std::string_view what);
[[nodiscard]] Rigid as_rigid(py::handle object, std::string_view what);
[[nodiscard]] std::optional<Rigid> as_optional_rigid(py::handle object, std::string_view what);
/// None is the rest pose.
[[nodiscard]] Pose as_pose(py::handle object, const Skeleton& skeleton);

[[nodiscard]] Doubles to_array(std::span<const double> numbers);
[[nodiscard]] Doubles to_array(const glm::dmat4& matrix);

/// Of shape (n, 4, 4). `matrix_of_one` takes an element of `items`.
[[nodiscard]] Doubles to_matrices(const auto& items, const auto& matrix_of_one) {
    Doubles array(Shape{std::ssize(items), 4, 4});
    double* next = array.mutable_data();
    for (const auto& item : items) {
        put_matrix(matrix_of_one(item), next);
        next += matrix_size;
    }
    return array;
}

[[nodiscard]] Doubles to_array(const Pose& pose);

/// The index of `name` among `names`.
[[nodiscard]] std::size_t choose(std::span<const std::string_view> names, std::string_view name, std::string_view what);

/// A joint's or a link's name.
[[nodiscard]] int joint_named(const Model& model, std::string_view name);

/// A value for one would be lost, as it follows its source.
void refuse_mimic(const Skeleton& skeleton, int joint);

void add_model(py::module_& module);
void add_chain(py::module_& module);
void add_body(py::module_& module);
void add_controller(py::module_& module);

} // namespace marionette::python
