#include "engine/draw/mirror_layout.hpp"
#include "tests/support/catch.hpp"

namespace marionette {

TEST_CASE("a square eye is cropped to fill a wide window, and rays pass through what is shown") {
    const std::array<Camera, 2> eyes{Camera{}, Camera{{{1, 0, 0}}}};
    const MirrorLayout layout = lay_out_mirror({400, 100}, MirrorMode::both_eyes, eyes, {1000, 1000}, {});
    const Pane& pane = layout.pane_at({300, 50});
    CHECK(pane.eye == 1);
    CHECK(pane.in_eye.corner == glm::dvec2(0, 250));
    CHECK(pane.in_eye.size == glm::dvec2(1000, 500));
    const Ray top_right = ray_through(pane, {400, 0});
    CHECK(top_right.origin == Vec3(1, 0, 0));
    CHECK(glm::distance(top_right.direction, Vec3(1, 0.5, -1) / 1.5) < 1e-12);
}

} // namespace marionette
