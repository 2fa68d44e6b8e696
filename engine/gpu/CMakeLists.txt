marionette_module(gpu
    SOURCES
        bindings.cpp
        commands.cpp
        device.cpp
        gpu_timer.cpp
        instance.cpp
        memory.cpp
        metered_calls.cpp
        pipeline.cpp
        render_pass.cpp
        validation.cpp
        vulkan.cpp
    PUBLIC marionette::draw marionette::timing volk
    PRIVATE fmt::fmt)
