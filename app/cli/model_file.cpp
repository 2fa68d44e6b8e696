#include "app/cli/model_file.hpp"

#include "engine/core/log.hpp"
#include "engine/formats/model/lookup.hpp"

#include <marionette/model.hpp>

namespace marionette {

Model ModelFile::load(bool shapes) const {
    Model model = load_model(path, {.shapes = shapes, .skel = skel, .skin = skin}).or_throw();
    for (const std::string& warning : model.warnings) {
        log_warning(warning);
    }
    return model;
}

const Clip& ModelFile::clip(const Model& model, const std::string& choice) const {
    const Result<const Clip*> picked = pick_clip(model, choice);
    if (!picked) {
        throw Failure(path + ": --clip: " + picked.error().message);
    }
    return **picked;
}

void save_and_warn(const Model& model, const std::string& path) {
    for (const std::string& warning : save_model(model, path).or_throw()) {
        log_warning(warning);
    }
}

} // namespace marionette
