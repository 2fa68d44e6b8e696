#pragma once

#include "engine/gpu/device.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/gpu/validation.hpp"
#include "engine/platform/platform.hpp"
#include "tests/support/catch.hpp"

namespace marionette {

/// The machine's best Vulkan device, under a validation layer that must stay silent.
struct ValidatedGpu {
    struct Silence {
        Silence() {
            // A machine that has a GPU may lack the layer: MARIONETTE_VALIDATE=0 runs the tests there without it.
            platform::set_environment_variable("MARIONETTE_VALIDATE",
                                               platform::environment_variable("MARIONETTE_VALIDATE").value_or("1"));
        }
        ~Silence() { CHECK(gpu::validation_message_count() == 0); }
    } silence;
    gpu::GpuInstance instance;
    gpu::Gpu gpu{instance.devices().front()};
};

} // namespace marionette
