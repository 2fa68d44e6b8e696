marionette_module(figure
    SOURCES
        arm_rig.cpp
        figure.cpp
    PUBLIC marionette::core
    PRIVATE marionette::formats fmt::fmt)
add_dependencies(marionette_figure marionette_assets)
