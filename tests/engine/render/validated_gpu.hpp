#pragma once

#include "engine/core/platform.hpp"
#include "engine/core/validation.hpp"
#include "engine/gpu/device.hpp"
#include "engine/gpu/instance.hpp"
#include "tests/support/catch.hpp"

namespace marionette {

/// The machine's best Vulkan device, under a validation layer that must stay silent.
struct ValidatedGpu {
    struct Silence {
        Silence() {
            // A machine that has a GPU may lack the layer: MARIONETTE_VALIDATE=0 runs the tests there without it.
            set_environment_variable("MARIONETTE_VALIDATE", environment_variable("MARIONETTE_VALIDATE").value_or("1"));
        }
        ~Silence() { CHECK(validation_message_count() == 0); }
    } silence;
    GpuInstance instance;
    Gpu gpu{instance.devices().front()};
};

} // namespace marionette
