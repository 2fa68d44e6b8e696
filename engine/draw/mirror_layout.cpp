#include "engine/draw/mirror_layout.hpp"

#include <algorithm>

namespace marionette::inline draw {
namespace {

constexpr double orbit_half_height = 0.45; // A tangent: 48 degrees from top to bottom.

Pane eye_pane(const Rect& in_window, const std::array<Camera, 2>& eyes, std::size_t eye, Extent eye_size) {
    const glm::dvec2 whole(eye_size.width, eye_size.height);
    const double scale = std::min(whole.x / in_window.size.x, whole.y / in_window.size.y);
    const glm::dvec2 size = glm::clamp(glm::round(in_window.size * scale), glm::dvec2(1), whole);
    const Rect crop{glm::floor((whole - size) / 2.0), size};

    const FieldOfView& fov = eyes[eye].fov;
    const glm::dvec2 low = crop.corner / whole;
    const glm::dvec2 high = (crop.corner + crop.size) / whole;
    const FieldOfView cropped{glm::mix(fov.left, fov.right, low.x), glm::mix(fov.left, fov.right, high.x),
                              glm::mix(fov.up, fov.down, low.y), glm::mix(fov.up, fov.down, high.y)};
    return {in_window, crop, eye, {eyes[eye].pose, cropped}};
}

} // namespace

MirrorLayout lay_out_mirror(Extent window, MirrorMode mode, const std::array<Camera, 2>& eyes, Extent eye_size,
                            const Rigid& onlooker) {
    MirrorLayout layout{.window = window, .mode = mode};
    const glm::dvec2 size(std::max(window.width, 2), std::max(window.height, 1));
    if (mode == MirrorMode::orbit) {
        const double half_width = orbit_half_height * size.x / size.y;
        layout.pane_slots[0] = {.in_window = {{0, 0}, size},
                                .camera = {onlooker, {-half_width, half_width, orbit_half_height, -orbit_half_height}}};
    } else if (mode == MirrorMode::both_eyes) {
        const double middle = std::floor(size.x / 2);
        layout.pane_slots = {eye_pane({{0, 0}, {middle, size.y}}, eyes, 0, eye_size),
                             eye_pane({{middle, 0}, {size.x - middle, size.y}}, eyes, 1, eye_size)};
    } else {
        layout.pane_slots[0] = eye_pane({{0, 0}, size}, eyes, mode == MirrorMode::left_eye ? 0 : 1, eye_size);
    }
    return layout;
}

Ray ray_through(const Pane& pane, const glm::dvec2& pixel) {
    return ray_through(pane.camera, (pixel - pane.in_window.corner) / pane.in_window.size);
}

} // namespace marionette::inline draw
