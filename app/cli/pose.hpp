#pragma once

#include "app/cli/model_file.hpp"

#include <marionette/skin.hpp>

#include <optional>
#include <vector>

namespace marionette::cli {

struct PoseOptions {
    ModelFile file;
    std::vector<std::string> settings; ///< Each `JOINT=V[,V,V]`.
    std::optional<double> time;        ///< Seconds into the clip; with none and no clip named, the rest pose.
    std::string clip;
    std::string skinned; ///< Where to write the posed meshes, if anywhere.
    Skinning skinning = Skinning::linear;
};

/// Prints where every joint is, as JSON.
void pose_command(const PoseOptions& options);

} // namespace marionette::cli
