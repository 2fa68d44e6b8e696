#include "app/cli/commands.hpp"

#include "app/cli/joint_settings.hpp"
#include "app/cli/load_to_save.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/log.hpp"
#include "ik/model/posed.hpp"

#include <fmt/format.h>

namespace marionette::cli {
namespace {

/// Mimic joints are computed from values, not transforms, so a continuous source joint's full turns count.
Pose posed(const Skeleton& skeleton, const GivenValues& given) {
    Pose pose;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        JointValues values = given[index].value_or(joint.rest);
        if (const std::optional<Mimic>& mimic = joint.mimic) {
            const Joint& source = skeleton[mimic->source];
            values[0] = mimic->follow(given[mimic->source].value_or(source.rest)[0]);
        }
        pose.push_back(local_transform(joint, values));
    }
    return pose;
}

/// Applies the clip to every joint that `--set` did not name, and to the weights of the model's morphs.
void play(const PoseOptions& options, Model& model, const GivenValues& given, Pose& pose) {
    if (model.clips.empty() && options.clip.empty()) {
        platform::log_warning(
            fmt::format("{}: --time: the file has no clips, so this is its rest pose", options.file.path));
        return;
    }
    const Clip& clip = options.file.clip(model, options.clip);
    const Pose set = pose;
    sample(clip, model.skeleton, options.time.value_or(clip.start), pose);
    std::vector<float> weights = rest_weights(model);
    sample_morphs(clip, options.time.value_or(clip.start), weights);
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        model.morphs[morph].weight = weights[morph];
    }
    for (int index = 0; index < model.skeleton.size(); ++index) {
        const JointKind kind = model.skeleton[index].kind;
        if (given[index] && kind != JointKind::slider) {
            pose[index].orientation = set[index].orientation;
        }
        if (given[index] && (kind == JointKind::slider || kind == JointKind::free)) {
            pose[index].position = set[index].position;
        }
    }
}

std::string joints_as_json(const Skeleton& skeleton, std::span<const Transform> world) {
    std::string text = R"({"joints": [)";
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const formats::JsonObject members{
            {"name", joint.name},
            {"parent", joint.parent == no_joint ? formats::JsonValue() : skeleton[joint.parent].name},
            {"position", world[index].position},
            {"orientation", world[index].orientation}};
        text += (index > 0 ? ",\n  " : "\n  ") + formats::JsonValue(members).text;
    }
    return text + "\n]}\n";
}

} // namespace

void pose_command(const PoseOptions& options) {
    const std::vector<JointSetting> settings = parse_settings(options.settings);
    if (options.time && !(std::abs(*options.time) <= formats::max_number)) {
        throw WrongCall("--time must be a finite number of seconds");
    }
    Model model =
        options.skinned.empty() ? options.file.load(/*shapes=*/false) : load_to_save(options.file, options.skinned);
    const GivenValues given = apply_settings(settings, model, options.file);
    Pose pose = posed(model.skeleton, given);
    if (options.time || !options.clip.empty()) {
        play(options, model, given, pose);
    }
    if (!options.skinned.empty()) {
        if (model.parts.empty()) {
            throw Failure(fmt::format("{}: --skinned: the file has no mesh", options.file.path));
        }
        save_and_warn(bake(model, pose, options.skinning), options.skinned);
    }
    print_result(joints_as_json(model.skeleton, ik::world_pose(model.skeleton, pose)));
}

} // namespace marionette::cli
