#pragma once

#include "app/cli/file_checks.hpp"
#include "engine/formats/take/take_from_clip.hpp"

#include <marionette/model.hpp>

namespace marionette::cli {

/// A model file from the command line, with its optional `.skel` and `.skin` files.
struct ModelFile {
    std::string path;
    std::string skel; ///< Empty to look beside `path`.
    std::string skin;

    /// Shows the warnings, and throws a Failure for an error. Throws a WrongCall if it read any of `outputs`, the
    /// files that the command will write.
    [[nodiscard]] Model load(bool shapes, const Paths& outputs = {}) const;

    /// The clip that `--clip` names, or with no `choice` the first. Throws a Failure if there is none.
    [[nodiscard]] const Clip& clip(const Model& model, const std::string& choice) const;

    /// The joint that `flag` names. Throws a Failure if there is none.
    [[nodiscard]] int joint(const Model& model, const std::string& flag, std::string_view name) const;

    /// The person in the clip that `choice` names, with `bones` as `--bone` gives them. Shows the warnings, and throws
    /// a Failure for an error.
    [[nodiscard]] formats::Take take(Model model, const std::string& choice, std::span<const std::string> bones,
                                     formats::ClipUse use) const;
};

/// Calls `save_model`, shows its warnings, and throws a Failure for an error.
void save_and_warn(const Model& model, const std::string& path);

} // namespace marionette::cli
