#pragma once

#include <marionette/skin.hpp>

#include <string>

namespace marionette::cli {

struct RigOptions {
    std::string mesh;
    std::string skeleton;
    std::string output;
    Weighting weights = Weighting::smooth;
};

void rig_command(const RigOptions& options);

} // namespace marionette::cli
