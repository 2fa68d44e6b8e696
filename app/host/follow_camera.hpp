#pragma once

#include "app/sandbox/figure/figure.hpp"
#include "engine/draw/camera.hpp"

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
    FollowCamera(CameraAngle angle, double aspect);

    /// `meshes` has the figure's. The first step cuts straight to it, and so does one after it has jumped.
    void step(const figure::Figure& figure, const MeshLibrary& meshes, double dt);

    [[nodiscard]] Camera camera() const;

private:
    /// A ball round part of the figure.
    struct Ball {
        Vec3 centre{0};
        double radius = 0;
    };

    void find_balls(const figure::Figure& figure, const MeshLibrary& meshes);

    Quat angle_;           ///< Its turn from the figure's heading.
    glm::dvec2 half_view_; ///< Tangents.
    Rigid subject_;        ///< The middle of the figure, and its heading, both smoothed.
    double distance_ = 0;  ///< It is 0 before the first step.
    DrawList drawn_;       ///< Scratch.
    std::vector<Ball> balls_;
};

} // namespace marionette::host
