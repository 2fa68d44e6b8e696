#include "app/cli/commands.hpp"

#include "app/cli/load_to_save.hpp"
#include "app/cli/progress_line.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

namespace marionette::cli {
void rig_command(const RigOptions& options) {
    const Model shapes = load_to_save({options.mesh}, options.output);
    const Model rig = ModelFile{options.skeleton}.load(/*shapes=*/true, {options.output});
    ProgressLine progress("Binding");
    const Result<Model> bound = bind_model(shapes, rig, options.weights, [&](double share) { progress.show(share); });
    progress.finish();
    if (!bound) {
        throw Failure(fmt::format("{}: {}",
                                  rig.skeleton.size() == 0 && !shapes.parts.empty() ? options.skeleton : options.mesh,
                                  bound.error().message));
    }
    for (const std::string& warning : bound->warnings) {
        platform::log_warning(fmt::format("{}: {}", options.skeleton, warning));
    }
    if (const std::optional<std::string> warning = formats::rebinding_warning(options.mesh, shapes, rig)) {
        platform::log_warning(*warning);
    }
    save_and_warn(*bound, options.output);
}

} // namespace marionette::cli
