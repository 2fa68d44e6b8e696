#pragma once

#include "app/sandbox/sandbox.hpp"
#include "engine/draw/mirror_layout.hpp"
#include "engine/timing/frame_cost.hpp"

namespace marionette::host {

enum class XrChoice : std::uint8_t { automatic, headset, simulator };

/// As the command line spells them, in the order of XrChoice.
inline constexpr std::array<std::string_view, 3> xr_choice_names{"auto", "headset", "simulator"};

/// The flags of `marionette run`; docs/commands.md describes them.
struct RunOptions {
    std::optional<std::string> file;
    std::optional<std::string> skeleton;
    std::string clip;
    std::optional<std::string> profile;
    std::optional<std::string> avatar;
    std::vector<std::string> bones;
    sandbox::SceneKind scene = sandbox::SceneKind::arms;
    std::vector<std::string> effectors;
    SolverKind solver = SolverKind::automatic;
    std::optional<int> joints;
    std::optional<int> crowd;
    bool no_easing = false;

    game::Difficulty difficulty = game::Difficulty::normal;
    bool practice = false;
    bool overlay = false;
    std::size_t hand = right;
    std::optional<std::uint64_t> seed;

    XrChoice xr = XrChoice::automatic;
    std::optional<std::string> take;
    std::optional<std::string> device;
    std::optional<std::string> record;
    std::optional<int> frames;

    bool headless = false;
    bool no_render = false;
    std::optional<Extent> eye_size;
    MirrorMode view = MirrorMode::left_eye;
    bool timings = false;

    std::optional<std::string> screenshot;
    std::optional<std::string> video;
    std::optional<std::string> trace;
    bool stats = false;
};

/// Hears what each frame cost, once the GPU has finished it.
using FrameWatcher = std::function<void(const timing::FrameCost&, const sandbox::Sandbox&)>;

} // namespace marionette::host
