#pragma once

#include "app/host/follow_camera.hpp"
#include "app/sandbox/sandbox.hpp"
#include "engine/draw/mirror_layout.hpp"
#include "engine/timing/frame_cost.hpp"

namespace marionette::host {

/// The flags of `marionette run` that are for the frame loop; docs/commands.md describes them.
struct HostOptions {
    std::optional<int> frames;
    bool no_render = false;
    std::optional<Extent> eye_size;
    MirrorMode view = MirrorMode::left_eye;
    bool timings = false;
    std::optional<std::string> screenshot;
    std::optional<std::string> video;
    CameraAngle camera = CameraAngle::eyes;
    std::optional<Extent> camera_size;
    std::function<bool()> is_done; ///< Not a flag. If set, it is asked before each frame, and ends the run.
};

/// Is told what each frame cost, once the GPU has finished it.
using FrameWatcher = std::function<void(const timing::FrameCost&, const sandbox::Sandbox&)>;

} // namespace marionette::host
