#include "app/sandbox/shell/scene_loader.hpp"

#include "engine/formats/io/words.hpp"
#include "ik/model/upright.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

/// Quicker than `find_figure`, which measures the meshes.
bool is_humanoid(const Model& model) {
    const Quat upright = ik::upright_turn(model);
    std::vector<Vec3> places;
    places.reserve(model.skeleton.size());
    for (const glm::dmat4& frame : world_matrices(model.skeleton, rest_pose(model.skeleton))) {
        places.push_back(upright * Vec3(frame[3]));
    }
    return missing_bones(model.skeleton, find_humanoid(model.skeleton, places, model.humanoid)).empty();
}

} // namespace

OpenFile as_open_file(Model model, const std::filesystem::path& path) {
    const bool plays = formats::lower_case(path.extension().string()) != ".skel";
    const bool can_be_worn = model.links.empty() && is_humanoid(model);
    return {.model = std::move(model),
            .name = path.filename().string(),
            .clip = plays ? std::optional<std::size_t>(0) : std::nullopt,
            .path = path.string(),
            .is_humanoid = can_be_worn};
}

std::unique_ptr<Scene> SceneLoader::open(std::string_view name, const Rigid& eyes) {
    index_ = static_cast<int>(std::ranges::find(scene_types(), name, &SceneType::name) - scene_types().begin());
    setup_.eyes = eyes;
    std::unique_ptr<Scene> scene = scene_types()[index_].open(setup_, *options_);
    setup_.joints.reset();
    return scene;
}

std::string_view SceneLoader::take_file(Model model, const std::filesystem::path& path) {
    const SceneType& current = scene_types()[index_];
    if (current.merge_dropped != nullptr) {
        model = current.merge_dropped(std::move(model), file());
    }
    setup_.file = std::make_shared<OpenFile>(as_open_file(std::move(model), path));
    return current.merge_dropped != nullptr ? current.name : scene_types().back().name;
}

void SceneLoader::swap_open(SceneLoader& copy) {
    setup_.file.swap(copy.setup_.file);
    std::swap(index_, copy.index_);
}

} // namespace marionette::sandbox
