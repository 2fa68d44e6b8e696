#pragma once

#include "engine/draw/camera.hpp"
#include "engine/draw/draw_list.hpp"

#include <marionette/geometry.hpp>

#include <filesystem>

namespace marionette::scenery {

/// The plain meshes that scenes are built from, and items made of them.
class Shapes {
public:
    /// Appends them to the library. Throws a Failure if one cannot be read.
    Shapes(MeshLibrary& meshes, const std::filesystem::path& assets);

    [[nodiscard]] DrawItem box(const Rigid& centre, const Vec3& size, const glm::vec3& colour) const;
    [[nodiscard]] DrawItem ball(const Vec3& centre, double diameter, const glm::vec3& colour) const;
    /// Widest near a joint, and tapering to `tip`, which is in the joint's frame.
    [[nodiscard]] DrawItem bone(const Rigid& joint, const Vec3& tip, const glm::vec3& colour) const;
    /// A one-sided quad that faces its +Z.
    [[nodiscard]] DrawItem sheet(const Rigid& centre, const glm::dvec2& size, const glm::vec3& colour,
                                 Shading shading) const;
    /// Glowing, with no shadow.
    [[nodiscard]] DrawItem line(const Vec3& from, const Vec3& to, double width, const glm::vec3& colour) const;

private:
    MeshId cube_;
    MeshId sphere_;
    MeshId square_;
    MeshId bone_;
};

} // namespace marionette::scenery
