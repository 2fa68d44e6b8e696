marionette_module(figure
    SOURCES
        arm_rig.cpp
        avatar.cpp
        figure.cpp
        mannequin.cpp
        model_view.cpp
        upright.cpp
    PUBLIC marionette::core marionette::formats
    PRIVATE fmt::fmt)
add_dependencies(marionette_figure marionette_assets)
