marionette_module(ui
    SOURCES *.cpp
    PUBLIC marionette::draw PkgConfig::imgui fmt::fmt
    PRIVATE marionette::platform)

find_file(MARIONETTE_FONT NAMES OpenSans-Regular.ttf DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/open-sans open-sans TTF truetype/dejavu
          DOC "The TrueType font that is built into the panel")
marionette_embed_file(marionette_ui panel_font ${MARIONETTE_FONT})
