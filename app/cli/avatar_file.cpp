#include "app/cli/avatar_file.hpp"

#include "app/cli/commands.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

namespace marionette::cli {

figure::Humanoid open_avatar(const std::string& path, const std::vector<std::string>& bones, const Paths& outputs,
                             figure::Dressing dressing) {
    Model model = ModelFile{path}.load(/*shapes=*/true, outputs);
    const std::vector<std::string> known = bone_names();
    for (const std::string& setting : bones) {
        const std::size_t equals = setting.find('=');
        const auto bone = std::find_if(known.begin(), known.end(), [&](const std::string& name) {
            return formats::lower_case(name) == formats::lower_case(setting.substr(0, equals));
        });
        if (equals == std::string::npos || bone == known.end()) {
            throw WrongCall(fmt::format("--bone {}: write BONE=JOINT, with a bone such as hips, head, leftUpperArm, "
                                        "rightFoot or leftIndexProximal",
                                        setting));
        }
        model.humanoid[*bone] = ModelFile{path}.joint(model, "--bone", std::string_view(setting).substr(equals + 1));
    }
    Result<figure::Humanoid> humanoid = figure::as_humanoid(std::move(model), dressing);
    if (!humanoid) {
        throw Failure(fmt::format("{}: {}", path, humanoid.error().message));
    }
    return std::move(*humanoid);
}

} // namespace marionette::cli
