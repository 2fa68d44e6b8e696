#include "app/sandbox/scenes/puppet/subject.hpp"

#include "app/sandbox/figure/loft.hpp"
#include "app/sandbox/rig/anatomy.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/rig/puppet_drawing.hpp"
#include "ik/body/heading.hpp"
#include "ik/model/surface.hpp"
#include "ik/model/upright.hpp"

namespace marionette::sandbox::puppet {
namespace {

constexpr double size_m = 0.54;
constexpr Vec3 underfoot{0.02, -0.45, -0.5}; // From the eyes. All of it is in view, and within an arm's reach.
constexpr double mounted_clearance_m = 0.12; // So that a chain that lies level can be pulled down too.
constexpr double tilting_room_m = 0.05;
constexpr glm::vec3 plinth_colour{0.035F, 0.04F, 0.05F};

Pose first_pose(const OpenFile& file) {
    const Model& model = file.model;
    Pose pose = rest_pose(model.skeleton);
    // A skeleton that was made for motion capture need not stand, or even look like a body, at rest.
    if (model.parts.empty() && file.clip && !model.clips.empty()) {
        sample(model.clips[*file.clip], model.skeleton, model.clips[*file.clip].start, pose);
    }
    return pose;
}

/// Upright, and turned to face +Z if it has a front.
Quat facing_turn(const Model& model, const Pose& pose) {
    const Quat upright = ik::upright_turn(model);
    if (!model.links.empty()) { // A robot faces along its X.
        return ik::yawed(-half_turn / 2) * upright;
    }
    const BoneMap bones = humanoid_bones(model, model.skeleton, {.orientation = upright});
    if (bones.empty()) {
        return upright;
    }
    const std::vector<glm::dmat4> frames = world_matrices(model.skeleton, pose);
    const Vec3 leftward = upright * Vec3(frames[bones.at("leftUpperArm")][3] - frames[bones.at("rightUpperArm")][3]);
    return ik::yawed(std::atan2(leftward.z, leftward.x)) * upright;
}

/// One metre high and across, with its top at the origin.
Mesh cylinder() {
    Part part;
    figure::add_tube(part, std::array{figure::Ring{{0, -1, 0}, {0.5F, 0.5F}}, figure::Ring{{0, 0, 0}, {0.5F, 0.5F}}},
                     48);
    return ik::with_creased_normals(part.mesh);
}

} // namespace

std::unique_ptr<Subject> Subject::stand(const SceneSetup& setup) {
    const Model& model = setup.file->model;
    const Pose pose = first_pose(*setup.file);
    const Quat upright = facing_turn(model, pose);
    const Box box = ik::turned_bounds(model, pose, upright);
    const Vec3 size = box.max - box.min;
    const double scale = size_m / std::max({size.x, size.y, size.z});
    if (!std::isnormal(scale)) {
        return nullptr;
    }
    const Vec3 foot{(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
    const double lift = std::min((size_m - scale * size.y) / 2, mounted_clearance_m);
    PuppetRigging rigging =
        rig_puppet(model, model.skeleton, pose, {Vec3{0, lift, 0} - scale * foot, upright, Vec3(scale)});
    if (rigging.parts.empty()) {
        return nullptr;
    }
    // A rig that pivots on its mount needs room below it to tilt.
    const double plinth_y = rigging.is_mounted && model.links.empty() ? std::min(lift - tilting_room_m, 0.0) : lift;
    rigging.setup.floor = plinth_y;
    return std::make_unique<Subject>(setup, std::move(rigging), plinth_y);
}

Subject::Subject(const SceneSetup& setup, PuppetRigging rigging, double plinth_y)
    : puppet(setup.file->model.skeleton, std::move(rigging), setup.eyes * Rigid{underfoot}), recorder(setup),
      file_(setup.file), meshes_(file_->model, setup.meshes), lease_(setup.meshes), cylinder_(lease_.add({cylinder()})),
      plinth_(0, plinth_y, 0), frames_(puppet.pose().size()) {
    if (puppet.is_mounted()) {
        const Vec3 mount = inverse(puppet.stage()) * puppet.frame(0).position;
        plinth_ = {mount.x, plinth_y, mount.z};
        rod_m_ = mount.y - plinth_y;
    }
    for (std::size_t part = 0; part < puppet.parts().size(); ++part) {
        if (puppet.is_pinned(part)) {
            constexpr double rim_m = 0.04;
            const Vec3 foot =
                inverse(puppet.stage()) * puppet.pivot(part).value_or(puppet.frame(part).position) - plinth_;
            plinth_width_m_ = std::max(plinth_width_m_, 2 * (std::hypot(foot.x, foot.z) + rim_m));
        }
    }
}

void Subject::step(const SceneStep& step, Feedback& feedback, std::size_t& selected) {
    puppet.step(step, feedback, selected);
    recorder.step(puppet.skeleton(), puppet.pose(), step.dt);
    meshes_.step(puppet.skeleton(), puppet.pose(), puppet.placement(), step.dt);
}

void Subject::draw(const scenery::Shapes& shapes, DrawList& list) const {
    std::span<DrawItem> items;
    if (file_->model.parts.empty()) {
        forward_kinematics(puppet.skeleton(), puppet.pose(), frames_);
        const Transform placement = puppet.placement();
        std::ranges::transform(frames_, frames_.begin(), [&](const Transform& frame) { return placement * frame; });
        draw_skeleton(puppet.skeleton(), puppet.pose(), frames_, rig_blue, shapes, list);
    } else {
        items = meshes_.draw(puppet.skeleton(), puppet.pose(), puppet.placement(), list);
    }
    draw_handling(puppet, file_->model, items, shapes, list);
    draw_plinth(list);
}

void Subject::draw_plinth(DrawList& list) const {
    constexpr double plate_m = 0.02;
    const Vec3 top = puppet.stage() * plinth_;
    const auto add = [&](double top_y, double height, double across) {
        const Transform place{{top.x, top_y, top.z}, {1, 0, 0, 0}, {across, std::max(height, plate_m), across}};
        list.items.push_back({.mesh = cylinder_, .world_from_mesh = matrix_of(place), .colour = plinth_colour});
    };
    if (rod_m_ > plate_m) {
        add(top.y + rod_m_, rod_m_, 0.008);
    }
    add(top.y, plate_m, plinth_width_m_);
    add(top.y - plate_m, top.y - 2 * plate_m, 0.06);
    add(plate_m, plate_m, 0.36);
}

void Subject::move(const Rigid& new_from_old) {
    puppet.move(new_from_old);
    meshes_.skip_motion();
}

} // namespace marionette::sandbox::puppet
