// XR_KHR_visibility_mask. A real device's lens shows a rounded square that touches each edge of the image.

#include "engine/simulator/session.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

constexpr std::uint32_t rim_points = 32; // A multiple of 8, so that some point toward the image's corners.
constexpr double squareness = 3;         // The exponent of the superellipse, which then hides 12% of the image.

/// Anticlockwise. An infinite exponent gives the image's own edge.
void add_rim(const XrFovf& fov, double exponent, std::vector<XrVector2f>& vertices) {
    const glm::dvec2 low(std::tan(fov.angleLeft), std::tan(fov.angleDown));
    const glm::dvec2 high(std::tan(fov.angleRight), std::tan(fov.angleUp));
    for (std::uint32_t point = 0; point < rim_points; ++point) {
        const double angle = 2 * half_turn * point / rim_points;
        glm::dvec2 outward(std::cos(angle), std::sin(angle));
        outward /= std::max(std::abs(outward.x), std::abs(outward.y));
        outward /=
            std::pow(std::pow(std::abs(outward.x), exponent) + std::pow(std::abs(outward.y), exponent), 1 / exponent);
        const glm::vec2 tangent = glm::mix(low, high, (outward + 1.0) / 2.0);
        vertices.push_back({tangent.x, tangent.y});
    }
}

XrResult xrGetVisibilityMaskKHR(XrSession handle, XrViewConfigurationType configuration, std::uint32_t view,
                                XrVisibilityMaskTypeKHR type, XrVisibilityMaskKHR* output) {
    const auto& session = find<Session>(handle);
    XrVisibilityMaskKHR& mask = checked(output, XR_TYPE_VISIBILITY_MASK_KHR);
    check_view_configuration(configuration);
    require(view < view_count && type >= XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR &&
            type <= XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR);

    std::vector<XrVector2f> vertices;
    std::vector<std::uint32_t> indices;
    if (const Headset& headset = session.world.headset; headset.lens) {
        add_rim(headset.field_of_view(view), squareness, vertices);
        if (type == XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR) {
            add_rim(headset.field_of_view(view), INFINITY, vertices);
        }
        for (std::uint32_t point = 0; point < rim_points; ++point) {
            const std::uint32_t next = (point + 1) % rim_points;
            if (type == XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR) {
                indices.push_back(point);
            } else if (type == XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR) {
                indices.insert(indices.end(),
                               {point, rim_points + point, rim_points + next, point, rim_points + next, next});
            } else if (point > 0 && next > 0) {
                indices.insert(indices.end(), {0, point, next});
            }
        }
    }
    // If either capacity is 0, only the counts are wanted.
    const bool wants_data = mask.vertexCapacityInput > 0 && mask.indexCapacityInput > 0;
    mask.indexCountOutput = static_cast<std::uint32_t>(indices.size());
    write_array(vertices, wants_data ? mask.vertexCapacityInput : 0, &mask.vertexCountOutput, mask.vertices);
    write_array(indices, wants_data ? mask.indexCapacityInput : 0, &mask.indexCountOutput, mask.indices);
    return session.success();
}

} // namespace

Commands visibility_mask_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetVisibilityMaskKHR, xrGetVisibilityMaskKHR,
                                        XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)};
}

} // namespace marionette::simulator
