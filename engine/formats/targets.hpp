#pragma once

#include "engine/formats/io/text_file.hpp"

#include <marionette/model.hpp>
#include <marionette/solver.hpp>

#include <vector>

namespace marionette::formats {

/// A line of a targets file: `{"JOINT": {"position": [x, y, z]}, ..., "start": {"JOINT": [value], ...}}`.
struct TargetsLine {
    struct Seed {
        int joint = no_joint;
        JointValues values{}; ///< As written, so perhaps outside the joint's limits.
    };

    std::vector<Goal> goals;
    std::vector<Seed> start;
};

/// Reads on to the next line, and replaces `targets` with it. Gives false after the last.
Result<bool> read_targets(LineReader& lines, const Model& model, TargetsLine& targets);

} // namespace marionette::formats
