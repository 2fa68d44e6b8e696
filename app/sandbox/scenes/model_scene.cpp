#include "app/sandbox/scenes/model_scene.hpp"

#include "app/sandbox/puppet_look.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr glm::vec3 x_ray_colour{0.85F, 0.9F, 1.0F};

Pose first_pose(const Model& model, std::optional<std::size_t> clip) {
    Pose pose = rest_pose(model.skeleton);
    if (clip && !model.clips.empty()) {
        sample(model.clips[*clip], model.skeleton, model.clips[*clip].start, pose);
    }
    return pose;
}

/// The first joint that the body branches from, such as the hips. A clip that travels carries it along.
int hub_of(const Skeleton& skeleton) {
    constexpr int least_branch = 2; // Joints. Fewer may be a control or a prop.
    std::vector<int> below(skeleton.size(), 1);
    std::vector<int> branches(skeleton.size());
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint) {
            below[parent] += below[joint];
            branches[parent] += below[joint] >= least_branch ? 1 : 0;
        }
    }
    const auto hub = std::find_if(branches.begin(), branches.end(), [](int count) { return count > 1; });
    return hub == branches.end() ? 0 : static_cast<int>(hub - branches.begin());
}

} // namespace

ModelScene::ModelScene(const Model& model, std::optional<std::size_t> clip, MeshLibrary& meshes, const Rigid& eyes,
                       const std::filesystem::path& file_name)
    : model_(model), clip_(clip.value_or(0)), resting_(!clip), view_(model, meshes),
      staged_(stage_model(model, first_pose(model, clip), eyes)), rest_(rest_pose(model.skeleton)),
      frames_(rest_.size()), hub_(hub_of(model.skeleton)), animator_(model, file_name.stem().concat("-vr")) {
    forward_kinematics(model.skeleton, first_pose(model, clip), frames_);
    playback_.playing = !resting_;
    home_ = frames_.empty() ? Vec3(0) : frames_[hub_].position;
}

void ModelScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    resting_ = resting_ && !playback_.playing && playback_.seconds == 0;
    if (const Clip* playing = clip(); playing != nullptr && !resting_ && !rest_.empty()) {
        play(*playing, step.dt);
    }
    // A playing clip has every steered limb solved on every frame, and out of reach the last iterations gain microns.
    constexpr int iterations_while_playing = 6;
    const bool by_jacobian = step.solver == SolverKind::automatic || step.solver == SolverKind::jacobian;
    const bool hurried = playback_.playing && clip() != nullptr && by_jacobian;
    puppet_.solve(step.solver, hurried ? std::optional(iterations_while_playing) : std::nullopt);
    puppet_.show(step.joint_speed, step.dt);
    animator_.step(puppet_.skeleton(), puppet_.pose(), step.dt);
}

void ModelScene::play(const Clip& clip, double dt) {
    playback_.seconds = looped_time(clip, playback_.seconds + (playback_.playing ? dt : 0)) - clip.start;
    played_ = rest_;
    sample(clip, model_.skeleton, clip.start + playback_.seconds, played_);
    if (playback_.in_place) {
        constexpr double leeway_m = 0.05; // It may sway this far, so that its feet do not slide while it stands.
        forward_kinematics(model_.skeleton, played_, frames_);
        const Transform& placement = puppet_.placement();
        const Vec3 away =
            ik::across(frames_[hub_].position - home_, glm::conjugate(placement.orientation) * Vec3{0, 1, 0});
        const double kept = std::min(1.0, leeway_m / placement.scale.x / glm::length(away));
        for (int joint = 0; joint < model_.skeleton.size(); ++joint) {
            played_[joint].position -= model_.skeleton[joint].parent == no_joint ? away * (1 - kept) : Vec3(0);
        }
    }
    puppet_.follow(played_);
}

void ModelScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    const std::size_t first_target = list.items.size();
    draw_targets(puppet_.targets(), shapes, list);
    if (model_.parts.empty()) {
        draw_puppet(puppet_, puppet_blue, shapes, list);
    } else {
        for (DrawItem& target : std::span(list.items).subspan(first_target)) {
            target.material = Material::x_ray; // Most are under the skin.
        }
        view_.draw(puppet_.skeleton(), puppet_.pose(), matrix_of(puppet_.placement()), {}, list);
    }
    for (int joint = 0; playback_.skeleton && joint < puppet_.skeleton().size(); ++joint) {
        if (const int parent = puppet_.skeleton()[joint].parent; parent != no_joint) {
            list.items.push_back(
                shapes.line(puppet_.frames()[parent].position, puppet_.frames()[joint].position, 0.003, x_ray_colour));
            list.items.back().material = Material::x_ray;
        }
    }
    if (!takes_more_joints()) {
        draw_stand(staged_.foot * Rigid{{0, stand_clearance, 0}}, 0.3, shapes, list);
    }
}

void ModelScene::move(const Rigid& new_from_old) {
    puppet_.move(new_from_old);
    staged_.foot = new_from_old * staged_.foot;
}

void ModelScene::press(Key key) {
    if (key == Key::c) {
        playback_.playing = !playback_.playing;
    } else if (key == Key::comma || key == Key::period) {
        skip_clips(key == Key::period ? 1 : -1);
    } else if (key == Key::o) {
        playback_.skeleton = !playback_.skeleton;
    } else if (key == Key::r) {
        let_go();
    } else if (key == Key::k) {
        animator_.ask_for_key();
    } else if (key == Key::enter) {
        animator_.toggle_recording();
    }
}

void ModelScene::skip_clips(int count) {
    if (const auto clips = std::ssize(model_.clips); clips > 0) {
        clip_ = ((static_cast<std::ptrdiff_t>(clip_) + count) % clips + clips) % clips;
        playback_.seconds = 0;
    }
}

int ModelScene::joint_count(std::size_t target) const {
    return sandbox::joint_count(puppet_.skeleton(), puppet_.limbs()[target]);
}

void ModelScene::set_joint_count(std::size_t target, int joints) {
    if (!takes_more_joints() || !ends_in_leaf(puppet_.skeleton(), puppet_.limbs()[target])) {
        return;
    }
    while (joint_count(target) < std::min(joints, most_joints)) {
        puppet_.reshape(with_bone_added(puppet_.skeleton(), puppet_.limbs()[target]));
    }
    while (joint_count(target) > std::max(joints, fewest_joints)) {
        puppet_.reshape(with_bone_removed(puppet_.skeleton(), puppet_.limbs()[target]));
    }
}

} // namespace marionette::sandbox
