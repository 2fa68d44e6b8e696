#include "app/sandbox/scenes/duel/displays.hpp"

#include "app/sandbox/figure/loft.hpp"
#include "ik/model/surface.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace marionette::sandbox::duel {
namespace {

using figure::Ring;

/// Swords are built upright, and then laid along the grip's -Z.
Mesh along_grip(const Mesh& upright) {
    return ik::transformed(upright, glm::rotate(glm::dmat4(1), -half_turn / 2, Vec3{1, 0, 0}));
}

} // namespace

Mesh blade_mesh() {
    constexpr auto tip = static_cast<float>(game::blade_length);
    Part blade;
    figure::add_tube(blade,
                     std::array{Ring{{0, 0.06, 0}, {0.007, 0.016}}, Ring{{0, tip - 0.06F, 0}, {0.005, 0.009}},
                                Ring{{0, tip, 0}, {0.0005, 0.0005}}},
                     4);
    return along_grip(ik::with_creased_normals(blade.mesh));
}

Mesh hilt_mesh() {
    Part hilt;
    figure::add_tube(hilt, std::array{Ring{{0, -0.07, 0}, {0.011, 0.013}}, Ring{{0, 0.065, 0}, {0.012, 0.015}}}, 8);
    figure::add_ellipsoid(hilt, {0, -0.078, 0}, {0.017, 0.02, 0.02}, 0);
    figure::add_ellipsoid(hilt, {0, 0.068, 0}, {0.012, 0.009, 0.1}, 0);
    figure::add_ellipsoid(hilt, {0, 0.072, 0}, {0.04, 0.012, 0.044}, 0);
    for (const float end : {-0.095F, 0.095F}) {
        figure::add_ellipsoid(hilt, {0, 0.07, end}, glm::vec3(0.012F), 0);
    }
    return along_grip(hilt.mesh);
}

} // namespace marionette::sandbox::duel
