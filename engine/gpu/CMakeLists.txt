marionette_module(gpu
    SOURCES
        bindings.cpp
        commands.cpp
        device.cpp
        instance.cpp
        memory.cpp
        pipeline.cpp
        render_pass.cpp
        vulkan.cpp
    PUBLIC marionette::core volk
    PRIVATE fmt::fmt)
