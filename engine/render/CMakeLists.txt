marionette_module(render
    SOURCES *.cpp
    PUBLIC marionette::gpu marionette::jobs
    PRIVATE PkgConfig::imgui)
marionette_embed_shaders(marionette_render imgui.frag imgui.vert mask.vert scene.frag scene.vert shadow.vert
    skin.comp turns.comp)
