#include "bindings/python/native/arrays.hpp"

#include "bindings/common/person.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take.hpp"
#include "ik/body/profile_limits.hpp"

namespace marionette::python {
namespace {

using common::Person, common::Wearing;
using Pair = std::array<double, 2>;

Profile make_profile(bool seated, const py::kwargs& lengths) {
    std::array<std::string_view, ik::profile_lengths.size()> names;
    std::ranges::transform(ik::profile_lengths, names.begin(), &ik::ProfileLength::key);
    Profile profile{.seated = seated};
    for (const auto& [name, metres] : lengths) {
        const ik::ProfileLength& length =
            ik::profile_lengths[choose(names, name.cast<std::string>(), "a length's name")];
        profile.*length.field = metres.is_none()
                                    ? std::nullopt
                                    : std::optional<double>(py::float_(py::reinterpret_borrow<py::object>(metres)));
    }
    return common::checked(profile);
}

Profile calibrated(py::handle head, py::handle left_grip, py::handle right_grip) {
    const std::optional<Profile> profile =
        calibrate(as_rigid(head, "head"), {as_rigid(left_grip, "left"), as_rigid(right_grip, "right")});
    if (!profile) {
        common::refuse("this", common::no_t_pose);
    }
    return *profile;
}

Doubles step_body(Person& person, py::handle head, py::handle left_grip, py::handle right_grip, double dt,
                  const std::optional<std::map<std::string, py::object>>& trackers, double floor, py::handle travel) {
    BodyInput input{.head = as_rigid(head, "head"),
                    .grips = {as_optional_rigid(left_grip, "left"), as_optional_rigid(right_grip, "right")},
                    .floor = floor,
                    .travel = travel.is_none() ? Vec3{0} : as_vector(travel, "travel")};
    for (const auto& [role, pose] : trackers.value_or(std::map<std::string, py::object>())) {
        input.trackers[choose(tracker_names, role, "a tracker's role")] = as_optional_rigid(pose, role);
    }
    return to_matrices(person.step(input, dt).joints, std::identity());
}

struct PythonAvatar {
    Wearing wearing;
    std::shared_ptr<const Person> person;
    std::map<std::string, std::string> bones;
};

PythonAvatar make_avatar(Model model, const std::shared_ptr<Person>& person,
                         const std::map<std::string, std::string>& bones, bool stretch) {
    for (const auto& [bone, joint] : bones) {
        model.humanoid[common::checked_bone(bone)] = joint_named(model, joint);
    }
    PythonAvatar avatar{Wearing(model, *person, stretch), person};
    for (const auto& [bone, joint] : avatar.wearing.bones()) {
        avatar.bones[bone] = model.skeleton[joint].name;
    }
    return avatar;
}

py::object frame_of(const formats::Take& take, double time) {
    using namespace py::literals;
    const RigState rig = take.rig_at(common::finite(time, "time"));
    const auto grip = [&](std::size_t side) {
        return rig.hands[side].tracked ? py::object(to_array(matrix_of(rig.hands[side].grip))) : py::none();
    };
    const Trackers by_roles = by_role(rig.trackers, profile_in(take).value_or(Profile{}));
    py::dict trackers;
    for (std::size_t role = 0; role < by_roles.size(); ++role) {
        if (const std::optional<Rigid>& pose = by_roles[role]) {
            trackers[py::str(std::string(tracker_names[role]))] = to_array(matrix_of(*pose));
        }
    }
    const auto both = [&](float Buttons::*button) {
        return py::make_tuple(rig.hands[0].buttons.*button, rig.hands[1].buttons.*button);
    };
    return py::module_::import("marionette")
        .attr("Frame")("head"_a = to_array(matrix_of(rig.head)), "left"_a = grip(0), "right"_a = grip(1),
                       "trackers"_a = trackers, "triggers"_a = both(&Buttons::trigger),
                       "squeezes"_a = both(&Buttons::squeeze));
}

void add_profile(py::module_& module) {
    using namespace py::literals;
    py::class_<Profile> profile(module, "Profile",
                                "A person's measurements, in metres. Those that are None are estimated.");
    profile
        .def(py::init(&make_profile), py::kw_only(), "seated"_a = false,
             "Takes any of eye_height, shoulder_width, upper_arm, forearm, thigh, shin, foot and hip_width.")
        .def_readonly("seated", &Profile::seated, "The head's first height counts as upright.")
        .def_static(
            "load", [](const std::filesystem::path& path) { return formats::read_profile(path).or_throw(); }, "path"_a,
            "Reads a profile file, such as the sandbox's calibration.")
        .def_static("calibrate", &calibrated, "head"_a, "left"_a, "right"_a,
                    "Measures someone who stands in a T-pose and looks ahead.")
        .def(
            "save",
            [](const Profile& one, const std::filesystem::path& path) { formats::write_profile(one, path).or_throw(); },
            "path"_a, "Writes a profile file.")
        .def("__repr__", [](const Profile& one) { return "<Profile " + formats::profile_json(one) + ">"; });
    for (const ik::ProfileLength& length : ik::profile_lengths) {
        profile.def_readonly(std::string(length.key).c_str(), length.field, "In metres, or None.");
    }
}

} // namespace

void add_body(py::module_& module) {
    using namespace py::literals;
    module.attr("BODY_JOINTS") = py::tuple(py::cast(body_joint_names));
    add_profile(module);
    py::class_<Person, std::shared_ptr<Person>>(module, "Body",
                                                R"(A whole person, from a headset, two controllers and any trackers.

Poses are (4, 4), in metres, with +Y up and -Z forward.)")
        .def(py::init([](const std::optional<Profile>& profile) {
                 return std::make_shared<Person>(profile.value_or(Profile{}));
             }),
             "profile"_a = py::none(), "With no eye height in the profile, the first step's is taken.")
        .def("step", &step_body, "head"_a, "left"_a, "right"_a, "dt"_a, py::kw_only(), "trackers"_a = py::none(),
             "floor"_a = 0.0, "travel"_a = py::none(),
             R"(Gives (22, 4, 4): a frame for each of BODY_JOINTS, with no turn in a T-pose that faces -Z.

`left` and `right` are OpenXR grip poses, or None while a hand is lost. `dt` is the seconds since the last step.
`trackers` has poses by role, such as 'waist' or 'left_foot'. `travel` is a joystick's velocity.)")
        .def(
            "teleport", [](Person& person, py::handle pose) { person.teleport(as_rigid(pose, "new_from_old")); },
            "new_from_old"_a, "Says that later poses are moved by this, as after a snap turn.")
        .def("reset", &Person::reset, "Forgets the past, as a recentre requires.");

    py::class_<PythonAvatar>(module, "Avatar", "Any humanoid model, posed as a Body is.")
        .def(py::init(&make_avatar), "model"_a, py::arg("body").none(false), py::kw_only(), "bones"_a = py::dict(),
             "stretch"_a = false,
             R"(The body must have had a step, or have an eye height in its profile.

`bones` gives joints for any VRM bone names; the rest are found. With `stretch`, the arms change length so that the
palms are always on the grips.)")
        .def_readonly("bones", &PythonAvatar::bones, "The joint that was taken for each VRM bone name.")
        .def_property_readonly(
            "placement", [](const PythonAvatar& avatar) { return to_array(matrix_of(avatar.wearing.placement())); },
            "(4, 4): from the model's space to the body's. It scales and turns upright.")
        .def(
            "step",
            [](PythonAvatar& avatar, const Pair& triggers, const Pair& squeezes) {
                return to_array(avatar.wearing.step(*avatar.person, {triggers, squeezes}));
            },
            "triggers"_a = py::make_tuple(0.0, 0.0), "squeezes"_a = py::make_tuple(0.0, 0.0),
            "The model's pose for the body's last step. The fingers curl by these, from 0 to 1, left first.");

    py::class_<formats::Take>(module, "Take", "What a person's devices did, as the sandbox records it.")
        .def_readonly("duration", &formats::Take::duration, "In seconds.")
        .def_readonly("warnings", &formats::Take::warnings, "What was wrong with its file.")
        .def_property_readonly(
            "profile", [](const formats::Take& take) { return profile_in(take); }, "The person's, if it has one.")
        .def("at", &frame_of, "time"_a, "The Frame at a time in seconds.");
    module.def(
        "load_take", [](const std::filesystem::path& path) { return formats::read_take(path).or_throw(); }, "path"_a,
        "Reads a take, or a person's .bvh or .vrma clip as a headset and controllers would have seen it.");
}

} // namespace marionette::python
