// `--set JOINT=V`.
#pragma once

#include "app/cli/model_file.hpp"

namespace marionette::cli {

struct JointSetting {
    std::string_view joint;
    std::vector<double> values;
};

/// They refer to `texts`. Throws a WrongCall.
[[nodiscard]] std::vector<JointSetting> parse_settings(std::span<const std::string> texts);

/// For each joint, the values that `--set` gave it.
using GivenValues = std::vector<std::optional<JointValues>>;

/// Brings values within limits, with a warning, and warns of a mimic that its source puts elsewhere. Throws a Failure
/// for an unknown joint, or the wrong number of values.
[[nodiscard]] GivenValues apply_settings(std::span<const JointSetting> settings, const Model& model,
                                         const ModelFile& file);

} // namespace marionette::cli
