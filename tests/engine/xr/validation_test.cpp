// The other tests rely on the validation layers' silence. These show that the layers would be heard.
#include "engine/gpu/validation.hpp"
#include "engine/platform/platform.hpp"
#include "engine/xr/graphics.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace gpu;
using namespace platform;
using namespace xr;
namespace {

template <typename Misuse>
int messages_from(Misuse misuse) {
    set_environment_variable("MARIONETTE_VALIDATE", "1");
    const int before = validation_message_count();
    {
        const xr::Runtime runtime = xr::Runtime::connect_to_simulator({}, true);
        const xr::Graphics graphics(runtime, {});
        misuse(runtime, graphics.gpu);
    }
    return validation_message_count() - before;
}

} // namespace

TEST_CASE("a wrong OpenXR call is counted") {
    CHECK(messages_from([](const xr::Runtime&, const Gpu&) {}) == 0);
    CHECK(messages_from([](const xr::Runtime& runtime, const Gpu&) {
              XrInstanceProperties mistyped{XR_TYPE_FRAME_STATE};
              CHECK(XR_FAILED(xrGetInstanceProperties(runtime, &mistyped)));
          }) > 0);
}

TEST_CASE("a wrong Vulkan call is counted") {
    CHECK(messages_from([](const xr::Runtime&, const Gpu& gpu) {
              const VkFenceCreateInfo mistyped{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
              const auto fence = make_owned(gpu, vkCreateFence, vkDestroyFence, mistyped, "make a fence");
          }) > 0);
}

} // namespace marionette
