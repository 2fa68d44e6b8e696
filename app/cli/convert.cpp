#include "app/cli/convert.hpp"

#include "engine/formats/model.hpp"

namespace marionette {

void convert_command(const ConvertOptions& options) {
    Model model = options.file.load(/*shapes=*/true);
    if (!options.clip.empty()) {
        model.clips = {options.file.clip(model, options.clip)};
    }
    save_and_warn(model, options.output);
}

} // namespace marionette
