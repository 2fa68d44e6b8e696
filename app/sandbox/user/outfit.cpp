#include "app/sandbox/user/outfit.hpp"

#include "engine/platform/log.hpp"

namespace marionette::sandbox {

Result<Outfit> outfit_of(Model model, const AvatarFile& file, MeshLibrary& meshes) {
    std::ranges::for_each(model.warnings, platform::log_warning);
    Result<figure::Humanoid> humanoid = figure::as_humanoid(std::move(model), file.path, file.bones);
    if (!humanoid) {
        return humanoid.error();
    }
    const auto shared = std::make_shared<const figure::Humanoid>(std::move(*humanoid));
    return Outfit{shared, std::make_unique<figure::Avatar>(*shared, meshes)};
}

} // namespace marionette::sandbox
