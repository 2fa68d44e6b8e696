#include "app/sandbox/scenes/skinning/skinning.hpp"

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "ik/body/heading.hpp"
#include "ik/model/binding.hpp"
#include "ik/model/upright.hpp"
#include "ik/names.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/skin/weights.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::skinning {

constexpr std::size_t copies = ik::skinning_names.size();
constexpr Vec3 middle_foot{0.09, -0.21, -0.64}; // From the eyes.
constexpr double spacing_m = 0.29;
constexpr Vec3 room_side_by_side{0.28, 0.32, 0.4};
constexpr Vec3 room_alone{0.7, 0.46, 0.4};
constexpr double handle_along = 0.6; // Of a bone, from its joint.
constexpr glm::vec3 bone_colour{0.015F, 0.02F, 0.03F};
constexpr glm::vec3 chosen_colour{1.0F, 1.0F, 1.0F};
constexpr glm::vec3 touched_colour{0.95F, 0.42F, 0.02F};

Model merge_dropped(Model dropped, const OpenFile* before) {
    if (before != nullptr && ik::is_bare_mesh(dropped) && !ik::is_bare_mesh(before->model)) {
        return ik::with_shapes_of(before->model, dropped);
    }
    if (before != nullptr && dropped.parts.empty()) {
        return ik::with_shapes_of(std::move(dropped), before->model);
    }
    return dropped;
}

SkinningScene::SkinningScene(const SceneSetup& setup)
    : file_(setup.file), meshes_(setup.meshes),
      live_(setup.live), subjects_{std::make_shared<Model>(make_cylinder()),
                                   std::make_shared<Model>(load_arm(setup.assets)),
                                   std::shared_ptr<const Model>(file_, file_ ? &file_->model : nullptr)},
      eyes_(setup.eyes), subject_(file_ ? Subject::file : Subject::cylinder), bound_(bind_subject(/*may_wait=*/true)),
      wave_saver_(setup) {
    add_commands();
    add_wave_commands();
    set_up();
}

BoundModel SkinningScene::bind_subject(bool may_wait) const {
    return {subjects_[static_cast<std::size_t>(subject_)], meshes_, may_wait};
}

void SkinningScene::set_up() {
    const Model& model = bound_.model();
    bind_ = rest_pose(model.skeleton);
    frames_.resize(bind_.size());
    forward_kinematics(model.skeleton, bind_, frames_);
    // The arm holds its hand up, with the palm toward the user.
    upright_ = subject_ == Subject::arm ? ik::yawed(half_turn / 2) * ik::pitched(glm::radians(120.0))
                                        : ik::upright_turn(model);
    bounds_ = ik::turned_bounds(model, bind_, upright_);

    handles_.clear();
    for (const Bone& bone : bound_.bones()) {
        const Transform& frame = frames_[bone.joint];
        if (const Vec3 tip = inverse(frame.rigid()) * bone.end / frame.scale; std::isnormal(glm::length(tip))) {
            handles_.push_back({bone.joint, tip});
        }
    }
    listed_joints_.clear();
    for (const BoneHandle& handle : handles_) {
        listed_joints_.push_back(handle.joint);
    }
    std::sort(listed_joints_.begin(), listed_joints_.end());
    listed_joints_.erase(std::unique(listed_joints_.begin(), listed_joints_.end()), listed_joints_.end());
    targets_.assign(copies * handles_.size(), {});
    target_turns_.assign(targets_.size(), {1, 0, 0, 0});
    return_to_rest();
    constexpr std::array first_gestures{Gesture::twist, Gesture::wave, Gesture::none};
    settings_.gesture = first_gestures[static_cast<std::size_t>(subject_)];
    settings_.bones = subject_ == Subject::cylinder;
    settings_.joint = handles_.empty() ? 0 : handles_[(handles_.size() - 1) / 2].joint;
    wave_.reset(model.skeleton, listed_joints_, settings_.joint, glm::distance(bounds_.min, bounds_.max));
    add_subject_commands();
}

void SkinningScene::return_to_rest() {
    pose_ = bind_;
    values_.clear();
    for (const Joint& joint : skeleton().joints()) {
        values_.push_back(joint.rest);
    }
    settings_.gesture = playing_ = Gesture::none;
    settings_.bind_pose = false;
    wave_.is_on = shows_wave_ = false;
}

void SkinningScene::set_values(int joint, const JointValues& values) {
    values_[joint] = clamp_to_limits(skeleton()[joint], values);
    pose_[joint] = local_transform(skeleton()[joint], values_[joint]);
    follow_mimics(skeleton(), pose_);
    settings_.gesture = Gesture::none;
    settings_.bind_pose = false;
    settings_.joint = joint;
}

Transform SkinningScene::placement(std::size_t copy) const {
    const Vec3 fits = (settings_.method ? room_alone : room_side_by_side) / (bounds_.max - bounds_.min);
    const double least = std::min({fits.x, fits.y, fits.z});
    const double scale = std::isnormal(least) ? least : 1;
    const Vec3 foot{(bounds_.min.x + bounds_.max.x) / 2, bounds_.min.y, (bounds_.min.z + bounds_.max.z) / 2};
    const Vec3 aside{settings_.method ? 0 : spacing_m * (static_cast<double>(copy) - 1), settings_.method ? -0.14 : 0,
                     0};
    return {eyes_ * (middle_foot + aside - scale * foot), eyes_.orientation * upright_, Vec3(scale)};
}

void SkinningScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    bound_.step();
    wave_saver_.step(step.dt);
    // The wave waits while a bone is handled, so that the hand sets the pose that it waves about.
    const bool is_handled =
        std::ranges::any_of(targets_, [](const Target& each) { return each.steers || each.held_by; });
    if (std::exchange(shows_wave_, wave_.is_on && !is_handled) && is_handled) {
        forward_kinematics(skeleton(), pose(), frames_);
    }
    for (std::size_t target = 0; target < targets_.size(); ++target) {
        // A key that nudges a target marks it as steering.
        if (std::exchange(targets_[target].steers, false) || targets_[target].held_by) {
            turn_held_bone(target);
        }
    }
    animate(step.dt);
    if (wave_.is_on) {
        wave_.follow_selection();
        wave_.step(shows_wave_ ? step.dt : 0, values_);
    }
    forward_kinematics(skeleton(), pose(), frames_);
    place_targets(step.input);
}

SceneStatus SkinningScene::status() const {
    return {&skeleton(), &pose(), wave_saver_.report().empty() ? bound_.warning() : wave_saver_.report()};
}

void SkinningScene::animate(double dt) {
    const Gesture gesture = settings_.gesture;
    seconds_ = std::exchange(playing_, gesture) == gesture ? seconds_ + dt : 0;
    morph_weights_.clear();
    if (gesture == Gesture::none) {
        return;
    }
    pose_ = bind_;
    if (gesture != Gesture::clip) {
        perform(gesture, seconds_, skeleton(), pose_);
    } else if (!bound_.model().clips.empty()) {
        const Clip& clip = bound_.model().clips.front();
        sample(clip, skeleton(), looped_time(clip, seconds_), pose_);
        std::ranges::transform(bound_.model().morphs, std::back_inserter(morph_weights_), &Morph::weight);
        sample_morphs(clip, looped_time(clip, seconds_), morph_weights_);
    }
    for (int joint = 0; joint < skeleton().size(); ++joint) {
        values_[joint] = values_of(skeleton()[joint], pose_[joint], values_[joint]);
    }
}

/// The bone swings to point at the hand, and twists as the hand has rolled about it.
void SkinningScene::turn_held_bone(std::size_t target) {
    const BoneHandle& handle = handles_[target % handles_.size()];
    const Transform frame = placement(target / handles_.size()) * frames_[handle.joint];
    const Rigid& held = targets_[target].pose;
    const Vec3 along = glm::normalize(frame.orientation * (frame.scale * handle.tip));
    const double roll = ik::twist_angle(held.orientation * glm::conjugate(target_turns_[target]), along);
    const Quat turn = shortest_arc(along, held.position - frame.position) * glm::angleAxis(roll, along);
    Transform local = pose()[handle.joint];
    local.orientation =
        glm::normalize(local.orientation * glm::conjugate(frame.orientation) * turn * frame.orientation);
    set_values(handle.joint, values_of(skeleton()[handle.joint], local, values_[handle.joint]));
}

/// Each target rests on its bone, and slides along it to meet a hand that comes near.
void SkinningScene::place_targets(const Input& input) {
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        const BoneHandle& handle = handles_[index % handles_.size()];
        const Transform frame = placement(index / handles_.size()) * frames_[handle.joint];
        const Vec3 tip = (frame * Transform{handle.tip}).position;
        const Bone graspable{handle.joint, glm::mix(frame.position, tip, 0.3), tip};
        Target& target = targets_[index];
        if (!target.held_by) {
            target.pose = {glm::mix(frame.position, tip, handle_along), frame.orientation};
            for (const HandInput& hand : input.hands) {
                const Vec3 nearest = ik::nearest_point(graspable, hand.grip.position);
                if (hand.tracked && glm::distance(nearest, hand.grip.position) < grab_radius) {
                    target.pose.position = nearest;
                }
            }
        }
        target.effector = ik::nearest_point(graspable, target.pose.position);
        target_turns_[index] = target.pose.orientation;
    }
}

void SkinningScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    for (std::size_t copy = 0; copy < (settings_.method ? 1 : copies); ++copy) {
        const Skinning method = settings_.method.value_or(static_cast<Skinning>(copy));
        const Transform place = placement(copy);
        bound_.view().draw(skeleton(), pose(), matrix_of(place),
                           {.skinning = method,
                            .weights_of = settings_.heat_map ? std::optional(settings_.joint) : std::nullopt,
                            .morph_weights = settings_.bind_pose ? std::span<const float>() : morph_weights_},
                           list);
        draw_bones(copy, shapes, list);
        const Vec3 centre = (bounds_.min + bounds_.max) / 2.0;
        const Rigid foot{place.position + eyes_.orientation * (place.scale * Vec3{centre.x, bounds_.min.y, centre.z}),
                         eyes_.orientation};
        draw_stand(foot * Rigid{{0, stand_clearance, 0}}, 0.15, shapes, list);
        list.items.push_back(canvas_sheet(shapes, foot * Rigid{{0, -0.014, 0.095}, ik::pitched(-0.5)}, 0.22,
                                          label_area(static_cast<std::size_t>(method), copies)));
    }
}

void SkinningScene::draw_bones(std::size_t copy, const scenery::Shapes& shapes, DrawList& list) const {
    const Transform place = placement(copy);
    for (std::size_t index = 0; index < handles_.size(); ++index) {
        const BoneHandle& handle = handles_[index];
        const Target& target = targets_[copy * handles_.size() + index];
        const bool touched = target.highlighted || target.held_by;
        if (settings_.bones || touched) {
            const Transform frame = place * frames_[handle.joint];
            const bool chosen =
                wave_.is_on ? wave_.moves(handle.joint) : settings_.heat_map && handle.joint == settings_.joint;
            draw_wire_bone(frame.rigid(), frame.scale * handle.tip,
                           touched  ? touched_colour
                           : chosen ? chosen_colour
                                    : bone_colour,
                           shapes, list);
        }
    }
}

} // namespace marionette::sandbox::skinning
