marionette_module(render
    SOURCES *.cpp
    PUBLIC marionette::gpu marionette::jobs
    PRIVATE PkgConfig::imgui)
marionette_embed_shaders(marionette_render baked.frag baked.vert cutout.frag cutout.vert depth.vert far.vert imgui.frag
    imgui.vert mask.vert material.vert mtoon.frag pbr.frag scene.frag scene.vert skin.comp turns.comp)
