#include "app/cli/model_file.hpp"

#include "engine/formats/lookup.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/status.hpp"

namespace marionette::cli {

Model ModelFile::load(bool shapes, const Paths& outputs) const {
    Model model = load_model(path, {.shapes = shapes, .skel = skel, .skin = skin}).or_throw();
    refuse_to_overwrite(model.sources, outputs);
    for (const std::string& warning : model.warnings) {
        platform::log_warning(warning);
    }
    return model;
}

const Clip& ModelFile::clip(const Model& model, const std::string& choice) const {
    return *value_or_throw(formats::pick_clip(model, choice), choice.empty() ? path : path + ": --clip");
}

int ModelFile::joint(const Model& model, const std::string& flag, std::string_view name) const {
    return value_or_throw(formats::find_joint(model, name), path + ": " + flag);
}

formats::Take ModelFile::take(Model model, const std::string& choice, std::span<const std::string> bones,
                              formats::ClipUse use) const {
    value_or_throw(formats::name_bones(model, bones), path);
    formats::Take take = value_or_throw(formats::take_from_clip(model, clip(model, choice), use), path);
    for (const std::string& cause : take.warnings) {
        platform::log_warning(path + ": " + cause);
    }
    return take;
}

void save_and_warn(const Model& model, const std::string& path) {
    for (const std::string& warning : save_model(model, path).or_throw()) {
        platform::log_warning(warning);
    }
}

} // namespace marionette::cli
