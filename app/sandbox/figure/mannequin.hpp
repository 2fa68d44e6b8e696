#pragma once

#include "app/sandbox/figure/arm_rig.hpp"
#include "engine/draw/draw_list.hpp"

#include <marionette/retarget.hpp>

#include <glm/vec3.hpp>

namespace marionette::figure {

inline constexpr glm::vec3 skin_colour{0.56F, 0.34F, 0.235F};
inline constexpr glm::vec3 nail_colour{0.66F, 0.43F, 0.36F};
inline constexpr glm::vec3 visor_colour{0.035F, 0.037F, 0.045F};

/// Our own figure: two skinned arms, a clothed body, and a head that only onlookers and the light see. Left is side 0.
class Mannequin {
public:
    /// Appends its meshes, read from `folder`. Throws Failure.
    Mannequin(MeshLibrary& meshes, const std::filesystem::path& folder);

    /// `fingers` are each a right hand's. Allocates nothing.
    void step(const Rigid& head, const BodyPose& body, const Proportions& wearer,
              const std::array<FingerTurns, 2>& fingers, double seconds);
    void draw(DrawList& list) const;

    [[nodiscard]] const ArmJoints& arm(std::size_t side) const { return sides_[side].joints; }

private:
    struct Side {
        ArmRig rig; ///< The left one is posed in a mirror.
        MeshId skin = 0;
        MeshId coarse_skin = 0; ///< Triangles smaller than a pixel are slow to draw, so far views get fewer.
        MeshId nails = 0;
        ArmJoints joints;
    };

    Mannequin(MeshLibrary& meshes, const std::filesystem::path& folder, const ArmRig& rig);
    void draw_arm(std::size_t side, DrawList& list) const;
    void draw_clothes(const BodyJoints& joints, unsigned cameras, DrawList& list) const;

    std::array<Side, 2> sides_;
    MeshId head_mesh_ = 0;
    MeshId visor_mesh_ = 0;
    std::vector<DrawItem> clothes_;
    Rigid head_;
    BodyJoints joints_ = t_pose({});
    std::optional<BodyJoints> first_person_; ///< While it differs.
};

} // namespace marionette::figure
