#pragma once

#include "engine/draw/camera.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::cli {

/// What `bench --scene` takes, in the order in which they run.
inline constexpr std::array<std::string_view, 10> bench_scene_names{"arms", "chain",  "compare", "robot",  "skinning",
                                                                    "duel", "puppet", "file",    "avatar", "crowd"};

/// The flags of `marionette bench`; docs/commands.md describes them.
struct BenchOptions {
    std::vector<std::string> scenes;
    std::optional<std::string> file;
    std::optional<std::string> avatar;
    std::optional<int> crowd;
    std::optional<int> frames;
    std::optional<Extent> eye_size;
    bool changes = false;
    bool json = false;
    std::vector<std::string> bones;
};

/// Plays a generated take in each scene, with no window, and prints what its frames cost.
void bench_command(const BenchOptions& options);

} // namespace marionette::cli
