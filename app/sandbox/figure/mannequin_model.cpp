#include "app/sandbox/figure/mannequin_model.hpp"

#include "app/sandbox/figure/mannequin.hpp"
#include "app/sandbox/figure/mannequin_body.hpp"
#include "engine/formats/readers.hpp"
#include "engine/input/rig_state.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/model/surface.hpp"
#include "ik/retarget/humanoid.hpp"

namespace marionette::figure {
namespace {

class ModelBuilder {
public:
    explicit ModelBuilder(const std::filesystem::path& folder) : folder_(folder), rig_(folder / "arm.skel") {
        using enum BodyJoint;
        for (std::size_t joint = 0; joint < rest_.size(); ++joint) {
            const auto own = static_cast<BodyJoint>(joint);
            if (own == left_upper_arm || own == right_upper_arm) {
                add_arm(own == left_upper_arm ? left : right);
            } else if (!model_.humanoid.contains(body_joint_names[joint])) {
                const std::optional<BodyJoint> parent = parent_of(own);
                add_joint(std::string(body_joint_names[joint]), parent ? joint_for(*parent) : no_joint,
                          rest_[joint].position);
            }
        }
        for (Part& part : mannequin_clothes(read("torso.obj"))) {
            add_skinned(std::move(part), [&](std::uint32_t joint) { return joint_for(static_cast<BodyJoint>(joint)); });
        }
        const glm::dmat4 from_eyes = matrix_of(Rigid{-ik::neck_in_head});
        model_.parts.push_back({joint_for(head), ik::transformed(read("head.obj"), from_eyes), skin_colour, "head"});
        model_.parts.push_back({joint_for(head), ik::transformed(read("visor.obj"), from_eyes), visor_colour, "visor"});
    }

    Model finish() && {
        model_.metres_per_unit = 1;
        model_.skins = {skin_at(world_matrices(model_.skeleton, rest_pose(model_.skeleton)))};
        return std::move(model_);
    }

private:
    [[nodiscard]] Mesh read(const char* name) const { return formats::read_obj(folder_ / name).or_throw(); }

    [[nodiscard]] int joint_for(BodyJoint joint) const {
        return model_.humanoid.find(body_joint_names[static_cast<std::size_t>(joint)])->second;
    }

    void add_joint(const std::string& name, int parent, const Vec3& place, bool is_bone = true) {
        const Vec3 from = parent == no_joint ? Vec3(0) : places_[parent];
        places_.push_back(place);
        const int joint =
            model_.skeleton.add({name, parent, parent == no_joint ? JointKind::free : JointKind::ball, {place - from}});
        if (is_bone) {
            model_.humanoid[name] = joint;
        }
    }

    void add_skinned(Part part, const std::function<int(std::uint32_t)>& joint_of) {
        for (Influence& influence : part.weights.influences) {
            influence.joint = joint_of(influence.joint);
        }
        part.skin = 0;
        model_.parts.push_back(std::move(part));
    }

    /// It rests hanging, with the elbow bent, as its mesh does.
    void add_arm(std::size_t side) {
        const Rigid shoulder{rest_[ik::on_side(side, BodyJoint::left_upper_arm)].position};
        const int first = model_.skeleton.size();
        for (int joint = 0; joint < rig_.size(); ++joint) {
            const Joint& own = rig_.skeleton()[joint];
            const std::optional<std::string> bone = rig_.bone_name(side, joint);
            add_joint(bone.value_or(std::string(side_names[side]) + "_" + own.name),
                      own.parent == no_joint ? joint_for(ik::on_side(side, BodyJoint::left_shoulder))
                                             : first + own.parent,
                      shoulder * ik::as_right(side, Rigid{rig_.bind_position(joint)}).position, bone.has_value());
        }
        for (const auto& [file, colour] : {std::pair("arm.obj", skin_colour), {"nails.obj", nail_colour}}) {
            const Mesh mesh = read(file);
            add_skinned({.mesh = ik::transformed(ik::as_right(side, mesh), matrix_of(shoulder)),
                         .colour = colour,
                         .name = std::string(side_names[side]) + "_" + std::filesystem::path(file).stem().string(),
                         .weights = rig_.weights_for(mesh)},
                        [&](std::uint32_t joint) { return first + static_cast<int>(joint); });
        }
    }

    std::filesystem::path folder_;
    ArmRig rig_;
    BodyJoints rest_ = t_pose({});
    Model model_;
    std::vector<Vec3> places_;
};

} // namespace

Model mannequin_model(const std::filesystem::path& folder) {
    return ModelBuilder(folder).finish();
}

} // namespace marionette::figure
