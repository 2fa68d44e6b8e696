add_subdirectory(figure)

marionette_module(sandbox
    SOURCES
        desktop/desktop.cpp
        desktop/simulated_user.cpp
        grabber.cpp
        limbs.cpp
        panel/help.cpp
        panel/panel.cpp
        panel/room_panel.cpp
        panel/theme.cpp
        puppet.cpp
        puppet_look.cpp
        room.cpp
        sandbox.cpp
        shapes.cpp
        staging.cpp
        steady_hand.cpp
    PUBLIC marionette::core marionette::figure
    PRIVATE marionette::formats PkgConfig::imgui fmt::fmt)

find_file(MARIONETTE_FONT NAMES OpenSans-Regular.ttf DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/open-sans open-sans TTF truetype/dejavu
          DOC "The TrueType font that is built into the panel")
marionette_embed_file(marionette_sandbox panel_font ${MARIONETTE_FONT})
