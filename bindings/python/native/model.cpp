#include "bindings/python/native/arrays.hpp"
#include "bindings/python/native/without_gil.hpp"

#include "engine/formats/lookup.hpp"
#include "ik/model/surface.hpp"
#include "ik/names.hpp"

#include <fmt/format.h>

namespace marionette::python {
namespace {

/// `joint` is a marionette.Joint.
Joint read_joint(py::handle given, std::span<const Joint> earlier) {
    Joint joint{.name = given.attr("name").cast<std::string>()};
    const std::string what = fmt::format("joint '{}'", joint.name);
    require(std::ranges::count(earlier, joint.name, &Joint::name) == 0, what, "is there twice");
    if (const auto parent = given.attr("parent").cast<std::optional<std::string>>()) {
        const auto found = std::ranges::find(earlier, *parent, &Joint::name);
        require(found != earlier.end(), what, "must come after its parent");
        joint.parent = static_cast<int>(found - earlier.begin());
    }
    constexpr std::array<std::string_view, 5> kinds{"fixed", "hinge", "slider", "ball", "free"};
    joint.kind = static_cast<JointKind>(choose(kinds, given.attr("kind").cast<std::string>(), "the kind of " + what));
    const Doubles origin = as_array(given.attr("origin"), what);
    const Rigid place = origin.ndim() == 1 ? Rigid{as_vector(origin, "the origin of " + what)}
                                           : as_rigid(origin, "the origin of " + what);
    joint.origin = {place.position, place.orientation};
    joint.axis = as_vector(given.attr("axis"), "the axis of " + what);
    if (const py::object limits = given.attr("limits"); !limits.is_none()) {
        const Doubles ends = as_array(limits, what);
        require(joint.kind != JointKind::fixed && joint.kind != JointKind::free, what,
                "is of a kind that has no limits");
        joint.kind == JointKind::ball ? require_shape(ends, {3, 2}, "the limits of " + what)
                                      : require_shape(ends, {2}, "the limits of " + what);
        for (py::ssize_t axis = 0; axis < ends.size() / 2; ++axis) {
            joint.limits[axis] = {ends.data()[2 * axis], ends.data()[2 * axis + 1]};
        }
    }
    joint.max_speed = given.attr("max_speed").cast<std::optional<double>>();
    return joint;
}

Model from_joints(const py::iterable& given) {
    const py::object joint_type = py::module_::import("marionette").attr("Joint");
    std::vector<Joint> joints;
    for (const py::handle joint : given) {
        require(py::isinstance(joint, joint_type), "joints", "must each be a marionette.Joint");
        try {
            joints.push_back(read_joint(joint, joints));
        } catch (const py::cast_error&) {
            common::refuse("a Joint", "has text for its name, parent and kind, and a number for max_speed");
        }
    }
    return {common::checked_skeleton(std::move(joints))};
}

Model from_mesh(py::handle positions, py::handle triangles) {
    const Array<float> points = as_array<float>(positions, "positions");
    const Doubles corners = as_array(triangles, "triangles");
    require_shape(points, {any_size, 3}, "positions");
    require_shape(corners, {any_size, 3}, "triangles");
    std::vector<std::uint32_t> indices;
    for (const double corner : numbers_in(corners)) {
        require(corner >= 0 && corner < static_cast<double>(points.shape(0)) && corner == std::floor(corner),
                "triangles", "must be indices into positions");
        indices.push_back(static_cast<std::uint32_t>(corner));
    }
    return {.parts = {{.mesh = common::checked_mesh(numbers_in(points), {}, indices), .colour = ik::neutral_grey}}};
}

template <typename Number, typename Element>
Array<Number> in_threes(const std::vector<Element>& elements) {
    const std::size_t bytes = std::span(elements).size_bytes();
    Array<Number> array(Shape{static_cast<py::ssize_t>(bytes / sizeof(Number) / 3), 3});
    std::copy_n(reinterpret_cast<const Number*>(elements.data()), array.size(), array.mutable_data());
    return array;
}

/// A copy of a part, which outlives its model.
struct PythonMesh {
    Part part;
    Skin skin;
    int joint_count = 0;

    [[nodiscard]] Array<float> weights() const {
        Array<float> dense(Shape{std::ssize(part.mesh.positions), joint_count});
        std::ranges::fill(room_in(dense), 0.0F);
        for (py::ssize_t vertex = 0; vertex < dense.shape(0); ++vertex) {
            if (!part.skin && part.joint != no_joint) {
                dense.mutable_at(vertex, part.joint) = 1;
            }
            for (auto at = part.skin ? part.weights.starts[vertex] : 0;
                 part.skin && at < part.weights.starts[vertex + 1]; ++at) {
                const Influence& one = part.weights.influences[at];
                dense.mutable_at(vertex, skin[one.joint].joint) += one.weight;
            }
        }
        return dense;
    }
};

std::vector<PythonMesh> meshes_of(const Model& model, py::handle pose, std::string_view method) {
    const Model baked =
        bake(model, as_pose(pose, model.skeleton), static_cast<Skinning>(choose(ik::skinning_names, method, "method")));
    std::vector<PythonMesh> meshes;
    meshes.reserve(model.parts.size());
    for (const Part& part : model.parts) {
        const Mesh& posed = baked.parts[meshes.size()].mesh;
        meshes.push_back({part, part.skin ? model.skins[*part.skin] : Skin(), model.skeleton.size()});
        meshes.back().part.mesh = posed;
    }
    return meshes;
}

Doubles pose_for(const Model& model, const py::dict& values) {
    Pose pose = rest_pose(model.skeleton);
    for (const auto& [key, value] : values) {
        const std::string name = py::str(key);
        const int index = joint_named(model, name);
        const Joint& joint = model.skeleton[index];
        refuse_mimic(model.skeleton, index);
        const Doubles given = as_array(value, name);
        common::require_count(given.size(), value_count(joint.kind), "the number of values for " + name);
        JointValues own{};
        std::ranges::copy(common::all_finite(numbers_in(given), name), own.begin());
        pose[index] = local_transform(joint, own);
    }
    follow_mimics(model.skeleton, pose);
    return to_array(pose);
}

Doubles sample_clip(const Model& model, double time, const std::variant<int, std::string>& clip) {
    const int* index = std::get_if<int>(&clip);
    require(index == nullptr || (*index >= 0 && *index < std::ssize(model.clips)), "clip",
            "is not the index of one of the model's clips");
    Pose pose = rest_pose(model.skeleton);
    sample(index != nullptr ? model.clips[*index] : *formats::pick_clip(model, std::get<std::string>(clip)).or_throw(),
           model.skeleton, common::finite(time, "time"), pose);
    return to_array(pose);
}

void add_clip(Model& model, const std::string& name, py::handle given_times, py::handle given_poses) {
    const Doubles array = as_array(given_times, "times");
    require_shape(array, {any_size}, "times");
    const std::span<const double> times = common::all_finite(numbers_in(array), "times");
    require(!times.empty() && times.front() >= 0 &&
                std::ranges::adjacent_find(times, std::greater_equal(),
                                           [](double time) { return static_cast<float>(time); }) == times.end(),
            "times",
            "must be one or more, from zero or later, and rising even in single precision, as files keep them");
    const Doubles poses = as_array(given_poses, "poses");
    require_shape(poses, {array.size(), model.skeleton.size(), 4, 4}, "poses");
    const double* next = poses.data();
    Clip clip = record_clip(model.skeleton, times, [&](double, Pose& pose) {
        for (Transform& local : pose) {
            local = transform_at(std::exchange(next, next + matrix_size), "poses");
        }
    });
    clip.name = name;
    if (const auto same = std::ranges::find(model.clips, name, &Clip::name); same != model.clips.end()) {
        *same = std::move(clip);
    } else {
        model.clips.push_back(std::move(clip));
    }
}

template <typename Items, typename Pick>
auto list_of(const Items& items, Pick pick) {
    std::vector<std::decay_t<std::invoke_result_t<Pick, decltype(*items.begin())>>> all;
    std::ranges::transform(items, std::back_inserter(all), pick);
    return all;
}

void add_mesh(py::module_& module) {
    py::class_<PythonMesh>(module, "Mesh", "One part of a model, in the model's space. Each array is a copy.")
        .def_property_readonly(
            "name", [](const PythonMesh& mesh) { return mesh.part.name; }, "It may be empty.")
        .def_property_readonly(
            "positions", [](const PythonMesh& mesh) { return in_threes<float>(mesh.part.mesh.positions); },
            "(vertices, 3).")
        .def_property_readonly(
            "normals", [](const PythonMesh& mesh) { return in_threes<float>(mesh.part.mesh.normals); },
            "(vertices, 3), of unit length.")
        .def_property_readonly(
            "triangles", [](const PythonMesh& mesh) { return in_threes<std::uint32_t>(mesh.part.mesh.indices); },
            "(triangles, 3): indices, anticlockwise from outside.")
        .def_property_readonly("weights", &PythonMesh::weights,
                               "(vertices, joints). Each row sums to 1, unless the part is not bound.");
}

} // namespace

void add_model(py::module_& module) {
    using namespace py::literals;
    add_mesh(module);
    py::class_<Model>(module, "Model", R"(A skeleton with any meshes and clips, in its file's own units and axes.

A pose is an array (joints, 4, 4), with each joint's transform in its parent's frame.)")
        .def(py::init(&from_joints), "joints"_a, "A bare skeleton. Parents come before their children.")
        .def_static("from_mesh", &from_mesh, "positions"_a, "triangles"_a,
                    "A bare mesh, from arrays (vertices, 3) and (triangles, 3), as for `bind`.")
        .def_property_readonly(
            "joints", [](const Model& model) { return list_of(model.skeleton.joints(), &Joint::name); },
            "Their names, parents first.")
        .def_property_readonly(
            "parents", [](const Model& model) { return list_of(model.skeleton.joints(), &Joint::parent); },
            "Each joint's parent's index, or -1.")
        .def_property_readonly(
            "links", [](const Model& model) { return list_of(model.links, &Link::name); },
            "The names of a robot's links.")
        .def_property_readonly(
            "clips",
            [](const Model& model) {
                return list_of(model.clips,
                               [](const Clip& clip) { return std::tuple(clip.name, clip.start, clip.end); });
            },
            "Each clip's name, start and end, in seconds.")
        .def_readonly("warnings", &Model::warnings, "What was wrong with its file, or with a binding.")
        .def("__copy__", [](const Model& model) { return model; })
        .def(
            "__deepcopy__", [](const Model& model, const py::dict&) { return model; }, "memo"_a)
        .def("index", &joint_named, "name"_a, "The index of a joint, or of the joint that carries a link.")
        .def("pose", &pose_for, "values"_a = py::dict(),
             "The rest pose, but for the joints that `values` names. Limits are not applied.")
        .def("sample", &sample_clip, "time"_a, "clip"_a = 0, "A clip's pose. `clip` is a name or an index.")
        .def(
            "world",
            [](const Model& model, py::handle pose) {
                return to_matrices(world_matrices(model.skeleton, as_pose(pose, model.skeleton)), std::identity());
            },
            "pose"_a = py::none(), "(joints, 4, 4): each joint's frame in the model's space, at rest by default.")
        .def("meshes", &meshes_of, "pose"_a = py::none(), "method"_a = "linear",
             "Each part, skinned by 'rigid', 'linear' or 'dual-quaternion', at rest by default.")
        .def("add_clip", &add_clip, "name"_a, "times"_a, "poses"_a,
             "From a pose for each time. It replaces a clip of that name.")
        .def(
            "clear_clips",
            [](Model& model) {
                model.clips.clear();
                model.bookmark = {};
            },
            "Removes them all.")
        .def(
            "save",
            [](const Model& model, const std::filesystem::path& path) { return save_model(model, path).or_throw(); },
            "path"_a,
            "Writes .glb, .gltf, .bvh, .obj, .skel, .xml or .marionette, whole or not at all. Gives a warning for "
            "each\nthing that the format cannot hold.")
        .def("__repr__", [](const Model& model) {
            return fmt::format("<Model: {} joints, {} meshes, {} clips>", model.skeleton.size(), model.parts.size(),
                               model.clips.size());
        });

    module.def(
        "load",
        [](const std::filesystem::path& path, bool meshes) { return load_model(path, {.shapes = meshes}).or_throw(); },
        "path"_a, py::kw_only(), "meshes"_a = true,
        "Reads a URDF, glTF, VRM, FBX, COLLADA, BVH, OBJ, STL or other file. Without `meshes` it is quicker.");
    module.def(
        "bind",
        [](const Model& meshes, const Model& skeleton, std::string_view method) {
            const auto [shapes, rig] = std::pair(meshes, skeleton); // Copies, so that no other thread can change them.
            const auto weighting = static_cast<Weighting>(choose(ik::weighting_names, method, "method"));
            const WithoutGil released;
            return bind_model(shapes, rig, weighting).or_throw();
        },
        "meshes"_a, "skeleton"_a, "method"_a = "smooth",
        "One model's meshes, bound to another's skeleton at rest. `method` is 'rigid', 'distance' or 'smooth'.");
}

} // namespace marionette::python
