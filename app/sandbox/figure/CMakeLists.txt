marionette_module(figure
    SOURCES
        arm_rig.cpp
        avatar.cpp
        fencer_model.cpp
        figure.cpp
        loft.cpp
        mannequin.cpp
    PUBLIC marionette::scenery
    PRIVATE fmt::fmt)
add_dependencies(marionette_figure marionette_assets)
