#include "bindings/python/native/arrays.hpp"

#include <marionette/robot.hpp>

namespace marionette::python {
namespace {

void warn(const std::string& text) {
    py::module_::import("warnings").attr("warn")(text);
}

Robot described(const Model& model, const std::vector<std::string>& effectors, double max_acceleration,
                py::handle table, const std::optional<std::filesystem::path>& srdf) {
    RobotOptions options{.no_table = table.is_none()};
    require(!py::isinstance<py::bool_>(table), "table", "must be a height, None or 'auto'");
    if (py::isinstance<py::str>(table)) {
        require(table.cast<std::string>() == "auto", "table", "must be a height, None or 'auto'");
    } else if (!table.is_none()) {
        options.table = common::finite(py::float_(py::reinterpret_borrow<py::object>(table)), "table");
    }
    for (const std::string& name : effectors) {
        options.effectors.push_back(joint_named(model, name));
    }
    if (srdf) {
        std::vector<std::string> warnings;
        options.skipped = load_srdf(*srdf, model, warnings).or_throw();
        std::ranges::for_each(warnings, warn);
    }
    Robot robot = describe_robot(model, options);
    require(!robot.arms.empty(), "the model", "has no arm of hinges or sliders");
    robot.limits.acceleration = max_acceleration;
    if (robot.guessed_links > 0) {
        warn("collision meshes were not read for " + std::to_string(robot.guessed_links) +
             " links, so only what is drawn for them is kept clear");
    }
    return robot;
}

class PythonController {
public:
    PythonController(const Model& model, const std::vector<std::string>& effectors, py::handle start,
                     double max_acceleration, py::handle table, const std::optional<std::filesystem::path>& srdf)
        : model_{.skeleton = model.skeleton, .links = model.links},
          robot_(described(model, effectors, max_acceleration, table, srdf)), moving_(moving_joints(model.skeleton)),
          controller_(model.skeleton, robot_.tasks, robot_.limits, read_values(start, robot_.tasks.posture)) {}

    Doubles step(py::handle targets, double dt, py::handle grippers) {
        std::vector<std::optional<Rigid>> tools;
        for (const py::handle target : for_each_arm(targets, 2, "targets")) {
            tools.push_back(as_optional_rigid(target, "a target"));
        }
        std::vector<std::optional<double>> jaws;
        auto arm = robot_.arms.begin();
        for (const py::handle closure : for_each_arm(grippers, 0, "grippers")) {
            const double share =
                closure.is_none()
                    ? 0
                    : common::fraction(py::float_(py::reinterpret_borrow<py::object>(closure)), "a gripper");
            for (const Jaw& jaw : arm++->jaws) {
                jaws.push_back(closure.is_none() ? std::nullopt : std::optional(jaw.at(share)));
            }
        }
        controller_.step({tools, jaws}, dt);
        return values();
    }

    void reset(py::handle to) {
        const std::vector<double> all = read_values(to, controller_.values());
        for (const int joint : moving_) {
            const auto has_it = [&](const RobotArm& arm) { return std::ranges::count(arm.joints, joint) > 0; };
            require(all[joint] == controller_.values()[joint] || std::ranges::any_of(robot_.arms, has_it) ||
                        std::ranges::count(robot_.tasks.joints, joint) > 0,
                    model_.skeleton[joint].name, "is in no arm or gripper, so it can be set only by `start`");
        }
        controller_.reset(all);
    }

    [[nodiscard]] Doubles values() const { return picked(controller_.values()); }
    [[nodiscard]] Doubles velocities() const { return picked(controller_.velocities()); }
    [[nodiscard]] Doubles poses() const { return to_matrices(controller_.tools(), std::mem_fn(&ToolStatus::pose)); }
    [[nodiscard]] std::optional<double> table() const { return robot_.table; }

    [[nodiscard]] std::vector<std::string> joints() const {
        std::vector<std::string> names;
        std::ranges::transform(moving_, std::back_inserter(names),
                               [&](int joint) { return model_.skeleton[joint].name; });
        return names;
    }

    [[nodiscard]] std::vector<std::string> tools() const {
        std::vector<std::string> names;
        std::ranges::transform(robot_.arms, std::back_inserter(names),
                               [&](const RobotArm& arm) { return link_name(model_, arm.effector); });
        return names;
    }

    [[nodiscard]] std::vector<std::string_view> hindrances() const {
        std::vector<std::string_view> names;
        std::ranges::transform(controller_.tools(), std::back_inserter(names),
                               [](const ToolStatus& one) { return name_of(one.hindrance); });
        return names;
    }

private:
    static std::vector<int> moving_joints(const Skeleton& skeleton) {
        std::vector<int> joints;
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            if (value_count(skeleton[joint].kind) == 1 && !skeleton[joint].mimic) {
                joints.push_back(joint);
            }
        }
        return joints;
    }

    /// None stands for every arm, and so does a single item, which has `dimensions`, if there is one arm.
    [[nodiscard]] py::list for_each_arm(py::handle given, py::ssize_t dimensions, std::string_view what) const {
        const Doubles array = given.is_none() ? Doubles() : Doubles::ensure(given);
        const bool is_single = array && array.ndim() == dimensions;
        py::list items;
        for (std::size_t arm = 0; arm < (given.is_none() ? robot_.arms.size() : is_single ? 1 : 0); ++arm) {
            items.append(given);
        }
        if (items.empty()) {
            require(py::isinstance<py::sequence>(given), what, "must be a sequence, with an item for each arm");
            items = py::list(py::reinterpret_borrow<py::object>(given));
        }
        common::require_count(items.size(), robot_.arms.size(), "the number of " + std::string(what));
        return items;
    }

    /// From None, an array or a dictionary. What it does not give is as in `otherwise`.
    [[nodiscard]] std::vector<double> read_values(py::handle given, std::span<const double> otherwise) const {
        std::vector<double> all(otherwise.begin(), otherwise.end());
        const auto set = [&](int index, double value) {
            const Joint& joint = model_.skeleton[index];
            require(value_count(joint.kind) == 1, joint.name, "is no hinge or slider");
            refuse_mimic(model_.skeleton, index);
            common::require_within_limits(joint, value);
            all[index] = value;
        };
        if (py::isinstance<py::dict>(given)) {
            for (const auto& [name, value] : given.cast<py::dict>()) {
                set(joint_named(model_, std::string(py::str(name))),
                    py::float_(py::reinterpret_borrow<py::object>(value)));
            }
        } else if (!given.is_none()) {
            const Doubles array = as_array(given, "the values");
            require_shape(array, {std::ssize(moving_)}, "the values");
            for (std::size_t index = 0; index < moving_.size(); ++index) {
                set(moving_[index], array.data()[index]);
            }
        }
        return all;
    }

    [[nodiscard]] Doubles picked(std::span<const double> by_joint) const {
        Doubles array(Shape{std::ssize(moving_)});
        std::ranges::transform(moving_, array.mutable_data(), [&](int joint) { return by_joint[joint]; });
        return array;
    }

    Model model_; ///< Only its names.
    Robot robot_;
    std::vector<int> moving_;
    Controller controller_;
};

} // namespace

void add_controller(py::module_& module) {
    using namespace py::literals;
    using Self = PythonController;
    py::class_<Self>(
        module, "Controller",
        R"(Moves a robot toward targets in time, within its limits on range, speed and acceleration, and clear of
itself and its table. It is no safety system.)")
        .def(py::init<const Model&, const std::vector<std::string>&, py::handle, double, py::handle,
                      const std::optional<std::filesystem::path>&>(),
             "model"_a, "effectors"_a = py::tuple(), py::kw_only(), "start"_a = py::none(),
             "max_acceleration"_a = ControlLimits().acceleration, "table"_a = "auto", "srdf"_a = py::none(),
             R"(By default each arm's tool is found, and it starts in a pose clear of its limits.

`start` has a value for each of `joints`, or is a dictionary of some. `table` is a height in the base's frame, None for
no table, or 'auto' for one under a single fixed arm. `srdf` is a file of pairs that need no collision check.)")
        .def_property_readonly("joints", &Self::joints, "The names of its n hinges and sliders, without mimics.")
        .def_property_readonly("tools", &Self::tools, "The name of each arm's tool.")
        .def_property_readonly("table", &Self::table, "Its height, or None.")
        .def_property_readonly("values", &Self::values, "(n): the joints' values now.")
        .def_property_readonly("velocities", &Self::velocities, "(n): their velocities now.")
        .def_property_readonly("poses", &Self::poses, "(arms, 4, 4): the tools' poses now, in the base's frame.")
        .def_property_readonly(
            "hindrances", &Self::hindrances,
            "For each arm: 'none', 'speed', 'reach', 'joint_limit', 'collision', 'plane' or 'unwinding'.")
        .def("step", &Self::step, "targets"_a, "dt"_a, "grippers"_a = py::none(),
             R"(Advances by `dt` seconds, and gives the new values.

`targets` has a pose for each arm, and `grippers` a closure from 0 to 1; with one arm, either may be given alone.
Whatever has None stops as fast as it can.)")
        .def("reset", &Self::reset, "values"_a,
             "Jumps to these, at rest. They are as for `start`; only the joints of arms and grippers may change.");
}

} // namespace marionette::python
