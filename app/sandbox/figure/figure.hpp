#pragma once

#include "app/sandbox/figure/arm_rig.hpp"
#include "engine/core/draw_list.hpp"
#include "ik/body/body.hpp"

namespace marionette {

/// Of the drawn arm, from its posed skeleton. `palm` is the point that belongs on the grip.
struct ArmJoints {
    Vec3 shoulder{0};
    Vec3 elbow{0};
    Vec3 wrist{0};
    Vec3 palm{0};
};

struct HandPose {
    Rigid grip;
    float trigger = 0;
    float squeeze = 0;
};

/// The user's body: two skinned arms, and a head and a torso that only onlookers and the light see. Left is side 0.
class Figure {
public:
    /// Appends its meshes, read from the folder `meshes` in `assets`. Throws Failure.
    Figure(MeshLibrary& meshes, const std::filesystem::path& assets);

    /// `dt` may be 0. Allocates nothing.
    void step(const Rigid& head, const std::array<HandPose, 2>& hands, SolverKind solver, double dt);

    /// Forgets the past, as after a recentre.
    void reset() { body_.reset(); }

    void draw(DrawList& list) const;
    [[nodiscard]] const ArmJoints& arm(std::size_t side) const { return sides_[side].joints; }

private:
    struct Side {
        ArmRig rig; ///< The left one is posed in a mirror.
        MeshId skin = 0;
        MeshId nails = 0;
        ArmJoints joints;
    };

    Figure(MeshLibrary& meshes, const std::filesystem::path& folder, const ArmRig& rig);
    void draw_arm(std::size_t side, DrawList& list) const;
    void draw_mannequin(DrawList& list) const;

    Body body_;
    std::array<Side, 2> sides_;
    MeshId head_mesh_ = 0;
    MeshId visor_mesh_ = 0;
    MeshId torso_mesh_ = 0;
    Rigid head_;
    Rigid torso_;
};

} // namespace marionette
