#pragma once

#include "app/sandbox/scenes/robot/hindrances.hpp"

namespace marionette::sandbox::robot {

/// Where a robot stands and how it looks: its links, its table or stand, a ghost of each tool, and its contacts.
class RobotView {
public:
    /// `meshes` and `steering` must outlive it.
    RobotView(const Model& model, const Steering& steering, MeshLibrary& meshes);

    /// Puts the tools, as they were at the start, within reach of these level eyes. From `behind`, the robot faces
    /// away.
    void place(const Rigid& eyes, bool behind);
    void draw(std::span<const Target> targets, const Hindrances& hindrances, const scenery::Shapes& shapes,
              DrawList& list) const;

    /// A few two-armed robots face their -X.
    [[nodiscard]] bool faces_backward() const { return steering_.targets.size() == 2 && tools_.x < 0; }
    [[nodiscard]] const Rigid& world_from_robot() const { return world_from_robot_; }

private:
    struct DrawnPart {
        int joint = no_joint;
        DrawItem item;
        std::optional<std::size_t> hand_of; ///< The arm whose last joint carries it.
    };

    void draw_ghost(std::size_t arm, DrawList& list) const;
    void draw_support(const scenery::Shapes& shapes, DrawList& list) const;
    void draw_table(double height, const scenery::Shapes& shapes, DrawList& list) const;

    MeshLease lease_;
    const Steering& steering_;
    std::vector<DrawnPart> parts_;
    // These are in the robot's frame, at the start.
    Box bounds_{Vec3{0}, Vec3{0}};
    Vec3 tools_{0}; ///< Their mean.
    double reach_ = 0;
    Rigid world_from_robot_;
};

} // namespace marionette::sandbox::robot
