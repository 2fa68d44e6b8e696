#pragma once

#include <marionette/robot.hpp>

namespace marionette::trials {

/// Finds collisions with FCL, on the file's own collision meshes and primitives. It shares no geometry code with the
/// controller. A robot with no collision elements is judged on its visual meshes.
class MeshJudge {
public:
    /// It skips links that are fixed together or joined by one joint, a gripper's own, and those that touch at `start`.
    MeshJudge(const Model& model, const Robot& robot, std::span<const double> start);
    MeshJudge(const MeshJudge&) = delete;
    MeshJudge& operator=(const MeshJudge&) = delete;
    ~MeshJudge();

    /// Names two links that collide, or one that is under the table. Empty if there are none.
    [[nodiscard]] std::string find_fault(std::span<const double> values);

private:
    struct Scene;
    std::unique_ptr<Scene> scene_;
};

} // namespace marionette::trials
