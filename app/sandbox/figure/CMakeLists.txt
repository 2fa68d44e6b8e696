marionette_module(figure
    SOURCES *.cpp
    PUBLIC marionette::scenery
    PRIVATE fmt::fmt)
add_dependencies(marionette_figure marionette_assets)
