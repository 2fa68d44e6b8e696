marionette_module(render
    SOURCES
        batches.cpp
        flat_target.cpp
        mesh_store.cpp
        panel_painter.cpp
        panel_texture.cpp
        reflection.cpp
        renderer.cpp
        skinner.cpp
        stereo_target.cpp
        texture_store.cpp
    PUBLIC marionette::gpu
    PRIVATE PkgConfig::imgui)
marionette_embed_shaders(marionette_render imgui.frag imgui.vert scene.frag scene.vert shadow.vert skin.comp turns.comp)
