#include "app/cli/remembered.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"

namespace marionette::cli {
namespace {

Result<sandbox::Outfit> read_outfit(const RunOptions& options, const sandbox::AvatarFile& file, MeshLibrary& meshes) {
    Result<Model> model = load_model(file.path);
    if (!model) {
        return model.error();
    }
    refuse_to_overwrite(model->sources, options.outputs());
    return sandbox::outfit_of(std::move(*model), file, meshes);
}

} // namespace

std::vector<Command> restore_recent(const RunOptions& options, sandbox::SceneLoader& scenes,
                                    sandbox::Sandbox& sandbox) {
    if (options.take || options.scene == "check") {
        return {};
    }
    const std::filesystem::path path = platform::data_folder() / "recent.json";
    if (std::error_code missing; std::filesystem::exists(path, missing)) {
        if (Result<sandbox::Recent> recent = sandbox::read_recent(path)) {
            sandbox.options().recent = std::move(*recent);
        } else {
            platform::log_warning(recent.error().message);
        }
    }
    sandbox.options().save_recent = [path, saver = scenes.setup().saver](const sandbox::Recent& recent) {
        saver->submit([path, recent] {
            if (const Status saved = sandbox::write_recent(recent, path); !saved) {
                platform::log_warning("the last avatar and folder are not remembered: " + saved.error().message);
            }
        });
    };
    const sandbox::AvatarFile file = sandbox.options().recent.avatar;
    if (options.avatar || options.no_avatar || file.path.empty()) {
        return {};
    }
    Result<sandbox::Outfit> outfit = read_outfit(options, file, scenes.setup().meshes);
    if (!outfit) {
        platform::log_warning("the avatar that you wore last is forgotten: " + outfit.error().message);
        sandbox.remember_avatar({});
        return {};
    }
    scenes.set_avatar(outfit->humanoid);
    sandbox.wear(*outfit);
    std::vector<Command> commands;
    commands.reserve(file.bones.size() + 1);
    for (const std::string& bone : file.bones) {
        commands.push_back({"bone", bone});
    }
    commands.push_back({"wear", file.path});
    return commands;
}

} // namespace marionette::cli
