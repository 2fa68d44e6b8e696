#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/body.hpp>

#include <string_view>

namespace marionette::host {

/// From where the screenshot and the video are taken.
enum class CameraAngle : std::uint8_t { eyes, front, side, behind };

/// The command line's names, in the order of CameraAngle.
inline constexpr std::array<std::string_view, 4> camera_angle_names{"eyes", "front", "side", "behind"};

/// A third-person camera that keeps the whole figure in view. It follows smoothly, as an operator would.
class FollowCamera {
public:
    /// `angle` is not the eyes, and `aspect` is the picture's width over its height.
    FollowCamera(CameraAngle angle, double aspect) : angle_(angle), aspect_(aspect) {}

    /// `facing` is level. The first step cuts straight to the figure, and so does one after it has jumped.
    void step(const BodyJoints& joints, const Quat& facing, double dt);

    [[nodiscard]] Camera camera() const;

private:
    CameraAngle angle_;
    double aspect_;
    Rigid subject_;     ///< The middle of the figure, and its heading.
    double radius_ = 0; ///< Of the sphere that is kept in view. It is 0 before the first step.
};

} // namespace marionette::host
