#include "app/sandbox/user/tracked_device.hpp"
#include "tests/support/catch.hpp"

namespace marionette::sandbox {

TEST_CASE("a lost device holds its pose, lets go after a second, and eases back without a jump") {
    constexpr double dt = 1.0 / 64;
    const Rigid here{{0, 1, 0}};
    const Rigid there{{0.3, 1, 0}};
    TrackedDevice device;
    const auto step = [&](const std::optional<Rigid>& pose, float squeeze = 1) {
        device.step(pose, false, {.squeeze = squeeze}, {.focused = true}, dt);
        return device.shown_pose().value_or(Rigid{}).position;
    };
    step(std::nullopt);
    CHECK(!device.shown_pose());
    CHECK(step(here) == here.position);
    for (int frame = 1; frame <= 70; ++frame) {
        CHECK(step(std::nullopt) == here.position);
        CHECK((device.buttons().squeeze == 1) == (frame <= 64));
    }

    Vec3 shown = here.position;
    for (int frame = 0; frame < 32; ++frame) {
        const Vec3 before = std::exchange(shown, step(there));
        CHECK(glm::distance(shown, before) < 0.03);
    }
    CHECK(shown == there.position);
    CHECK(device.buttons().squeeze == 0);
    step(there, 0);
    step(there);
    CHECK(device.buttons().squeeze == 1);
}

} // namespace marionette::sandbox
