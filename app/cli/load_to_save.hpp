#pragma once

#include "app/cli/model_file.hpp"
#include "engine/formats/unkept.hpp"
#include "engine/platform/log.hpp"

namespace marionette::cli {

/// `ModelFile::load` with shapes, for a command that saves the model as `output`. It also warns of what the file holds
/// that no Model does.
[[nodiscard]] inline Model load_to_save(const ModelFile& file, const std::string& output) {
    formats::UnkeptThings unkept; // NOLINT(misc-const-correctness): the readers add to it.
    Model model = file.load(/*shapes=*/true, {output});
    if (const std::optional<std::string> warning = unkept.warning(file.path)) {
        platform::log_warning(*warning);
    }
    return model;
}

} // namespace marionette::cli
