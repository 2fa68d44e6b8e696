#include "app/sandbox/scenes/file/file.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/rig/joint_count.hpp"
#include "app/sandbox/rig/posed_model.hpp"
#include "app/sandbox/rig/puppet_controls.hpp"
#include "app/sandbox/rig/puppet_drawing.hpp"
#include "app/sandbox/scenes/file/staging.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette::sandbox::file {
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
int first_branch_joint(const Skeleton& skeleton) {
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

class FileScene final : public Scene {
public:
    explicit FileScene(const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override;
    [[nodiscard]] SceneStatus status() const override;
    [[nodiscard]] std::span<Target> targets() override { return puppet_ ? puppet_->targets() : rig_.targets(); }
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    void save_unsaved() override { recorder_.end_recording(); }

private:
    void add_commands();
    void add_limb_commands();
    void add_clip_commands();
    void set_whole_body(bool wanted);
    void step_limbs(const SceneStep& step, Feedback& feedback);
    void step_puppet(const SceneStep& step, Feedback& feedback);
    void lay_out_playback(Controls& controls) const;
    void lay_out_clip(const Clip& clip, Controls& controls) const;
    void play(const Clip& clip, double dt);
    void set_joint_count(int joints);
    /// Null if the model has none.
    [[nodiscard]] const Clip* clip() const { return model_.clips.empty() ? nullptr : &model_.clips[clip_]; }
    /// Meshes and clips are made for the joints as they are.
    [[nodiscard]] bool takes_more_joints() const { return model_.parts.empty() && model_.clips.empty(); }

    std::shared_ptr<const OpenFile> file_;
    const Model& model_ = file_->model;
    std::size_t clip_ = file_->clip.value_or(0);
    bool resting_ = !file_->clip; ///< In the rest pose, until a clip is first played.
    bool playing_ = !resting_;
    double seconds_ = 0;   ///< Into the clip.
    bool in_place_ = true; ///< A clip with root motion is kept on its stand.
    bool show_skeleton_ = false;
    PosedModel meshes_;
    Staged staged_;
    IkRig& rig_ = staged_.rig;
    Pose rest_ = rest_pose(model_.skeleton);
    Pose played_;
    Pose frames_ = Pose(rest_.size());
    int hips_ = first_branch_joint(model_.skeleton);
    Vec3 home_{0}; ///< Where that joint was when the scene opened, in the skeleton's space.
    ClipRecorder recorder_;
    std::optional<Puppet> puppet_; ///< While the whole body is handled. The rig then only shows its pose.
    PuppetRefusal refusal_;
};

FileScene::FileScene(const SceneSetup& setup)
    : file_(setup.file), meshes_(model_, setup.meshes),
      staged_(stage_model(model_, first_pose(model_, file_->clip), setup.eyes)), recorder_(setup) {
    forward_kinematics(model_.skeleton, first_pose(model_, file_->clip), frames_);
    home_ = frames_.empty() ? Vec3(0) : frames_[hips_].position;
    add_commands();
    add_limb_commands();
}

void FileScene::step(const SceneStep& step, Feedback& feedback) {
    refusal_.step(step.dt);
    if (puppet_) {
        step_puppet(step, feedback);
    } else {
        step_limbs(step, feedback);
    }
    recorder_.step(*status().skeleton, rig_.pose(), step.dt);
    if (!model_.parts.empty()) {
        const Clip* shown = resting_ ? nullptr : clip();
        meshes_.step(rig_.skeleton(), rig_.pose(), rig_.placement(), step.dt, shown,
                     shown != nullptr ? shown->start + seconds_ : 0);
    }
}

void FileScene::step_puppet(const SceneStep& step, Feedback& feedback) {
    puppet_->step(step, feedback, selected);
    rig_.follow(puppet_->pose());
    rig_.show(std::nullopt, step.dt);
}

void FileScene::step_limbs(const SceneStep& step, Feedback& feedback) {
    resting_ = resting_ && !playing_ && seconds_ == 0;
    if (const Clip* playing = clip(); playing != nullptr && !resting_ && !rest_.empty()) {
        play(*playing, step.dt);
    }
    // While a clip plays, every steered limb is solved on every frame. Out of reach, more iterations gain only microns.
    constexpr int iterations_while_playing = 6;
    const bool by_jacobian = step.solver == SolverKind::automatic || step.solver == SolverKind::jacobian;
    const bool limit_iterations = playing_ && clip() != nullptr && by_jacobian;
    const auto budget = limit_iterations ? std::optional(iterations_while_playing) : std::nullopt;
    feedback.solve_seconds = step.timed([&] { rig_.solve(step.solver, budget); });
    rig_.show(step.joint_speed, step.dt);
}

void FileScene::play(const Clip& clip, double dt) {
    seconds_ = looped_time(clip, seconds_ + (playing_ ? dt : 0)) - clip.start;
    played_ = rest_;
    sample(clip, model_.skeleton, clip.start + seconds_, played_);
    if (in_place_) {
        constexpr double leeway_m = 0.05; // It may sway this far, so that its feet do not slide while it stands.
        forward_kinematics(model_.skeleton, played_, frames_);
        const Transform& placement = rig_.placement();
        const Vec3 away =
            ik::across(frames_[hips_].position - home_, glm::conjugate(placement.orientation) * Vec3{0, 1, 0});
        const double kept = std::min(1.0, leeway_m / placement.scale.x / glm::length(away));
        for (int joint = 0; joint < model_.skeleton.size(); ++joint) {
            played_[joint].position -= model_.skeleton[joint].parent == no_joint ? away * (1 - kept) : Vec3(0);
        }
    }
    rig_.follow(played_);
}

void FileScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    const std::size_t first_target = list.items.size();
    if (!puppet_) {
        draw_targets(rig_.targets(), shapes, list);
    }
    std::span<DrawItem> model_items;
    if (model_.parts.empty()) {
        draw_rig(rig_, rig_blue, shapes, list);
    } else {
        for (DrawItem& target : std::span(list.items).subspan(first_target)) {
            target.shading = Shading::x_ray; // Most are under the skin.
        }
        model_items = meshes_.draw(rig_.skeleton(), rig_.pose(), rig_.placement(), list);
    }
    if (puppet_) {
        draw_handling(*puppet_, model_, model_items, shapes, list);
    }
    for (int joint = 0; show_skeleton_ && joint < rig_.skeleton().size(); ++joint) {
        if (const int parent = rig_.skeleton()[joint].parent; parent != no_joint) {
            list.items.push_back(
                shapes.line(rig_.frames()[parent].position, rig_.frames()[joint].position, 0.003, x_ray_colour));
            list.items.back().shading = Shading::x_ray;
        }
    }
    if (!takes_more_joints()) {
        draw_stand(staged_.foot * Rigid{{0, stand_clearance, 0}}, 0.3, shapes, list);
    }
}

void FileScene::move(const Rigid& new_from_old) {
    rig_.move(new_from_old);
    meshes_.skip_motion();
    staged_.foot = new_from_old * staged_.foot;
    if (puppet_) {
        puppet_->move(new_from_old);
    }
}

SceneStatus FileScene::status() const {
    return puppet_ ? SceneStatus{&puppet_->skeleton(), &rig_.pose(), puppet_->prompt()}
                   : SceneStatus{&rig_.skeleton(), &rig_.pose(), refusal_.prompt()};
}

void FileScene::trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const {
    if (puppet_) {
        puppet_->trace(line);
    }
}

void FileScene::set_whole_body(bool wanted) {
    if (wanted == puppet_.has_value()) {
        return;
    }
    if (!wanted) {
        remove_puppet_commands(*this);
        puppet_.reset();
        selected = 0;
        add_limb_commands();
        return;
    }
    const Rigid stage_from_world = inverse(staged_.foot);
    PuppetRigging rigging =
        rig_puppet(model_, rig_.skeleton(), rig_.pose(),
                   Transform{stage_from_world.position, stage_from_world.orientation} * rig_.placement());
    if (rigging.parts.empty()) {
        refusal_ = {*file_, rig_.skeleton()};
        return;
    }
    // A bare skeleton has no stand, and a rig that pivots at the stand's top could not tilt.
    rigging.setup.floor = takes_more_joints() || rigging.is_mounted ? std::nullopt : std::optional(0.0);
    puppet_.emplace(rig_.skeleton(), std::move(rigging), staged_.foot);
    drop_all(rig_.targets());
    rig_.let_go();
    playing_ = false;
    // Nothing else may pose it, or change its joints, while it is a puppet.
    for (const std::string_view name : {"joints", "release_targets", "playing", "in_place", "clip_time", "clip"}) {
        commands.remove(name);
    }
    add_puppet_commands(*this, *puppet_);
}

void FileScene::add_commands() {
    commands.add_flag("skeleton", show_skeleton_, Key::o);
    commands.add(
        "whole_body", [this](const CommandValue& value) { set_whole_body(as_flag(value)); },
        [this] { return puppet_.has_value(); });
    add_keying_commands(commands, recorder_);
}

void FileScene::add_limb_commands() {
    traits = {.eases = true, .reaches = true};
    if (takes_more_joints()) {
        traits.help = targets().empty() ? HelpSection{} : limb_help();
        add_joint_count_command(*this, [this](int joints) { set_joint_count(joints); });
    } else {
        traits.help = {"GRAB A CUBE TO POSE A LIMB",
                       {key_help::move, {"R", "Let go"}, {"C", "Play"}, {"< >", "Clip"}, {"O", "Skeleton"}}};
    }
    commands.add_action("release_targets", [this] { rig_.let_go(); });
    commands.bind(Key::r, "release_targets");
    add_clip_commands();
}

void FileScene::add_clip_commands() {
    const auto count = static_cast<int>(model_.clips.size());
    if (count == 0) {
        return;
    }
    commands.add_flag("playing", playing_, Key::c);
    commands.add_flag("in_place", in_place_);
    const auto scrub = [this](const CommandValue& value) {
        seconds_ = as_number(value, 0, clip()->end - clip()->start);
        playing_ = false;
    };
    commands.add("clip_time", scrub, [this] { return seconds_; });
    const auto choose = [this, count](const CommandValue& value) {
        clip_ = as_integer(value, 0, count - 1);
        seconds_ = 0;
    };
    commands.add("clip", choose, [this] { return static_cast<double>(clip_); });
    commands.bind(Key::comma, "clip", [this, count] { return static_cast<double>((clip_ + count - 1) % count); });
    commands.bind(Key::period, "clip", [this, count] { return static_cast<double>((clip_ + 1) % count); });
}

void FileScene::lay_out(Controls& controls) const {
    if (puppet_) {
        lay_out_puppet(*puppet_, selected, controls);
    } else {
        controls.solver_rows();
        if (takes_more_joints()) {
            controls.joint_count_row();
        }
    }
    controls.charts([&] { lay_out_playback(controls); }, {440, 0});
}

std::optional<ui::Fingerprint> FileScene::layout_fingerprint() const {
    if (puppet_) {
        return puppet_fingerprint(*puppet_, selected, recorder_);
    }
    return ui::Fingerprint(takes_more_joints() ? selected : 0, recorder_.wants_recording, recorder_.report());
}

void FileScene::lay_out_playback(Controls& controls) const {
    if (clip() != nullptr && !puppet_) {
        lay_out_clip(*clip(), controls);
    }
    if (!model_.parts.empty()) {
        controls.checkbox("Skeleton", "skeleton");
    }
    if (!puppet_) {
        if (!model_.parts.empty()) {
            ImGui::SameLine(0, 20);
        }
        controls.button("Let go of the targets", "release_targets");
    }
    controls.checkbox("Whole body", "whole_body");
    ImGui::SameLine(0, 20);
    lay_out_keying(recorder_, controls);
    refusal_.lay_out();
}

void FileScene::lay_out_clip(const Clip& clip, Controls& controls) const {
    constexpr float play_width = 70;
    if (ImGui::Button(playing_ ? "Pause###play" : "Play###play", {play_width, 0})) {
        controls.send("playing", !playing_);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const double length = (clip.end - clip.start) * (1 - 1e-9); // The very end would loop round to the start.
    if (const auto seconds =
            controls.sliders.slider("##time", seconds_, {.high = length, .decimals = 2, .suffix = " s"})) {
        controls.send("clip_time", *seconds);
    }
    if (const std::size_t count = model_.clips.size(); count > 1) {
        for (const bool back : {true, false}) {
            if (ImGui::Button(back ? "<" : ">", {(play_width - ImGui::GetStyle().ItemSpacing.x) / 2, 0})) {
                controls.send("clip", static_cast<double>((clip_ + (back ? count - 1 : 1)) % count));
            }
            ImGui::SameLine();
        }
        ImGui::TextDisabled("%zu of %zu", clip_ + 1, count);
        ImGui::SameLine();
        ImGui::TextUnformatted(clip.name.c_str());
    }
    controls.checkbox("In place", "in_place");
    ImGui::SameLine(0, 20);
}

void FileScene::set_joint_count(int joints) {
    if (targets().empty() || !ends_in_leaf(rig_.skeleton(), rig_.limbs()[selected])) {
        return;
    }
    while (joint_count() < std::min(joints, most_joints)) {
        rig_.reshape(with_bone_added(rig_.skeleton(), rig_.limbs()[selected]));
    }
    while (joint_count() > std::max(joints, fewest_joints)) {
        rig_.reshape(with_bone_removed(rig_.skeleton(), rig_.limbs()[selected]));
    }
}

} // namespace

std::unique_ptr<Scene> open(const SceneSetup& setup) {
    return std::make_unique<FileScene>(setup);
}

} // namespace marionette::sandbox::file
