#include "app/cli/sandbox_setup.hpp"

#include "app/cli/bone_flags.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/model_file.hpp"
#include "app/cli/remembered.hpp"
#include "app/cli/robot_flags.hpp"
#include "app/sandbox/shell/scene_list_options.hpp"
#include "engine/formats/lookup.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_reader.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/status.hpp"
#include "engine/platform/stopwatch.hpp"
#include "ik/model/binding.hpp"

#include <fmt/format.h>

#include <random>

namespace marionette::cli {
namespace {

using Saver = std::shared_ptr<jobs::Worker>;

int joint_named(const Model& model, const std::string& path, std::string_view name) {
    const Result<int> joint = formats::find_joint(model, name);
    if (!joint) {
        throw Failure(fmt::format("{}: {}", path, joint.error().message));
    }
    return *joint;
}

std::string_view first_scene(const RunOptions& options) {
    if (!options.file || options.scene == "puppet") {
        return options.scene;
    }
    return options.scene == "skinning" || (options.skeleton && options.scene == "arms") ? "skinning" : "file";
}

/// An avatar, or a clip that is the take, has the first claim to `--bone`.
bool bones_are_for_file(const RunOptions& options) {
    return options.file && !options.avatar && !(options.take && formats::is_clip_file(*options.take));
}

sandbox::OpenFile open_file(const std::string& path, const RunOptions& options) {
    const ModelFile file{path};
    Model model = file.load(/*shapes=*/true, options.outputs());
    if (options.skeleton) {
        model = ik::with_shapes_of(ModelFile{*options.skeleton}.load(/*shapes=*/false, options.outputs()), model);
    }
    const bool robot = !model.links.empty();
    if (first_scene(options) == "file" && options.scene != "arms" && options.scene != (robot ? "robot" : "chain")) {
        throw WrongCall(
            fmt::format("{} opens in a scene of its own, or in skinning or puppet; leave --scene out", path));
    }
    if (!robot && !options.effectors.empty()) {
        throw WrongCall("--effector is for a robot; a skeleton gets a target on every limb");
    }
    const BoneSettings bones = bones_are_for_file(options) ? options.bones : BoneSettings();
    value_or_throw(formats::name_bones(model, bones), path);
    sandbox::OpenFile opened = sandbox::as_open_file(std::move(model), path);
    opened.bones = bones;
    for (const std::string& name : options.effectors) {
        opened.effectors.push_back(joint_named(opened.model, path, name));
    }
    if (!options.clip.empty()) {
        opened.clip = &file.clip(opened.model, options.clip) - opened.model.clips.data();
    }
    return opened;
}

/// A take plays the same on every machine, so it neither reads nor writes the user's own profile.
void open_profile(const RunOptions& options, const Saver& saver, sandbox::SandboxOptions& setup) {
    const std::filesystem::path path =
        options.profile.value_or((platform::settings_folder() / "profile.json").string());
    std::error_code missing;
    if (options.profile) {
        setup.profile = formats::read_profile(path).or_throw();
    } else if (!options.take && std::filesystem::exists(path, missing)) {
        if (const Result<Profile> own = formats::read_profile(path)) {
            setup.profile = *own;
        } else {
            platform::log_warning(own.error().message);
        }
    }
    if (!options.take) {
        setup.save_profile = [path, saver](const Profile& profile) {
            return saver->submit([path, profile] {
                const Status saved = formats::write_profile(profile, path);
                platform::log_line(saved ? "The calibration is saved in " + path.string() : saved.error().message);
                return static_cast<bool>(saved);
            });
        };
    }
}

/// As with the profile, a take leaves the user's own scores alone.
game::DuelOptions duel_options(const RunOptions& options, const Saver& saver) {
    const std::uint64_t seed = options.seed.value_or(options.take || options.record ? 0 : std::random_device()());
    game::DuelOptions duel{options.difficulty, options.practice, seed, options.hand};
    duel.rung = options.opponent;
    duel.buckler = options.buckler;
    duel.drill = options.drill;
    if (options.take) {
        return duel;
    }
    const std::filesystem::path path = platform::data_folder() / "scores.json";
    if (std::error_code missing; std::filesystem::exists(path, missing)) {
        if (const Result<game::Scores> scores = game::read_scores(path)) {
            duel.scores = *scores;
        } else {
            platform::log_warning(scores.error().message);
        }
    }
    // A recording must replay against the same opponent, whatever has been won since.
    duel.follows_ladder = !options.opponent_given && !options.record;
    if (duel.follows_ladder && !options.practice) {
        duel.rung = duel.scores.next_rung(options.difficulty);
    }
    duel.save_scores = [path, saver](const game::Scores& scores) {
        saver->submit([path, scores] {
            if (const Status saved = game::save_scores(scores, path); !saved) {
                platform::log_warning("the scores are not saved: " + saved.error().message);
            }
        });
    };
    return duel;
}

/// Null without `--avatar`. It shares `--bone` out between that and the take.
std::shared_ptr<figure::Humanoid> open_avatar(const RunOptions& options, BoneSettings& of_avatar,
                                              BoneSettings& of_take) {
    const bool names_bones = !options.bones.empty() || !options.source_bones.empty();
    if (bones_are_for_file(options) && options.source_bones.empty()) {
        check_bones(options.bones);
        return nullptr;
    }
    if (!options.avatar) {
        of_take = options.bones;
        of_take.insert(of_take.end(), options.source_bones.begin(), options.source_bones.end());
        if (names_bones && !options.take) {
            throw WrongCall("--bone requires --avatar, a file to open, or a clip as --take");
        }
        check_take_bones(of_take, options.take.value_or(""));
        return nullptr;
    }
    Model model = ModelFile{*options.avatar}.load(/*shapes=*/true, options.outputs());
    const std::optional<Model> clip = names_bones && options.take && formats::is_clip_file(*options.take)
                                          ? std::optional(load_model(*options.take).or_throw())
                                          : std::nullopt;
    SharedBones bones(options.bones, options.source_bones, model, clip ? &*clip : nullptr);
    of_avatar = std::move(bones.of_avatar);
    of_take = std::move(bones.of_source);
    return std::make_shared<figure::Humanoid>(
        figure::as_humanoid(std::move(model), *options.avatar, of_avatar).or_throw());
}

sandbox::SceneLoader scene_loader(const RunOptions& options, MeshLibrary& meshes,
                                  std::shared_ptr<const figure::Humanoid> avatar) {
    sandbox::SceneSetup setup{meshes, platform::assets_folder(), standing_rig().head, options.joints};
    setup.live = !options.take;
    if (options.file) {
        setup.file = std::make_shared<sandbox::OpenFile>(open_file(*options.file, options));
    }
    setup.avatar = std::move(avatar);
    const sandbox::SceneOptions scenes{options.crowd.value_or(sandbox::crowd::usual_size),
                                       {duel_options(options, setup.saver), options.overlay},
                                       options.findings,
                                       robot_settings(options, first_scene(options), setup.file)};
    return {setup, std::make_shared<sandbox::SceneOptions>(scenes)};
}

sandbox::SandboxOptions sandbox_options(const RunOptions& options, const sandbox::SceneSetup& scenes) {
    static const platform::Stopwatch since_start;
    sandbox::SandboxOptions setup{.solver = options.solver,
                                  .easing = !options.no_easing,
                                  .avatar = scenes.avatar,
                                  .clock = [] { return since_start.seconds(); },
                                  .saver = scenes.saver,
                                  .live = scenes.live};
    open_profile(options, scenes.saver, setup);
    return setup;
}

} // namespace

SandboxSetup::SandboxSetup(const RunOptions& options)
    : scenes(scene_loader(options, meshes, open_avatar(options, avatar_bones, take_bones))),
      sandbox(sandbox_options(options, scenes.setup()), meshes, platform::assets_folder(),
              scenes.open(first_scene(options), standing_rig().head)),
      restored(restore_recent(options, scenes, sandbox)) {}

} // namespace marionette::cli
