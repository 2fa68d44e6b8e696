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
        vulkan.cpp
    PUBLIC marionette::core volk
    PRIVATE fmt::fmt)
