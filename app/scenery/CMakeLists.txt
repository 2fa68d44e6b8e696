marionette_module(scenery
    SOURCES model_view.cpp shapes.cpp upright.cpp
    PUBLIC marionette::formats)
