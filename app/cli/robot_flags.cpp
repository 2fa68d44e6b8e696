#include "app/cli/robot_flags.hpp"

#include "app/cli/commands.hpp"
#include "app/cli/joint_settings.hpp"
#include "app/sandbox/scenes/robot/robot.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"

#include <fmt/format.h>

namespace marionette::cli {

sandbox::robot::Settings robot_settings(const RunOptions& options, std::string_view scene,
                                        const std::shared_ptr<const sandbox::OpenFile>& file) {
    const RobotFlags& flags = options.robot;
    sandbox::robot::Settings settings{{}, flags.max_acceleration, flags.motion_scale, flags.behind};
    if (scene == "file" ? file->model.links.empty() : scene != "robot") {
        for (const auto& [flag, is_given] : {std::pair{"--set", !flags.settings.empty()},
                                             {"--table", flags.table.has_value()},
                                             {"--no-table", flags.no_table},
                                             {"--srdf", flags.srdf.has_value()},
                                             {"--send", flags.send.has_value()}}) {
            if (is_given) {
                throw WrongCall(fmt::format("{} is for a robot; give its URDF file, or --scene robot", flag));
            }
        }
        return settings;
    }
    settings.first = {file, {.table = flags.table, .no_table = flags.no_table}};
    const ModelFile source{file ? file->path : (platform::assets_folder() / sandbox::robot::our_arm).string()};
    const Model ours = file ? Model() : source.load(/*shapes=*/false);
    const Model& model = file ? file->model : ours;
    settings.first.start = apply_settings(parse_settings(flags.settings), model, source);
    if (flags.srdf) {
        std::vector<std::string> warnings;
        settings.first.options.skipped = load_srdf(*flags.srdf, model, warnings).or_throw();
        std::ranges::for_each(warnings, platform::log_warning);
    }
    return settings;
}

} // namespace marionette::cli
