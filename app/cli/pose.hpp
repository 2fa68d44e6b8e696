#pragma once

#include <string>
#include <vector>

namespace marionette {

struct PoseOptions {
    std::string file;
    std::vector<std::string> settings; ///< Each `JOINT=V[,V,V]`.
};

/// Prints where every joint is, as JSON.
void pose_command(const PoseOptions& options);

} // namespace marionette
