add_subdirectory(figure)

marionette_module(sandbox
    SOURCES
        calibration.cpp
        desktop/desktop.cpp
        desktop/fault_switches.cpp
        desktop/mouse_sword.cpp
        desktop/shortcuts.cpp
        desktop/simulated_user.cpp
        desktop/steering.cpp
        duel/displays.cpp
        duel/duel_scene.cpp
        duel/duel_trace.cpp
        duel/fencer_model.cpp
        duel/loft.cpp
        duel/sparks.cpp
        ghost.cpp
        grabber.cpp
        limbs.cpp
        panel/charts.cpp
        panel/duel_controls.cpp
        panel/fault_menu.cpp
        panel/ghost_plot.cpp
        panel/help.cpp
        panel/joint_sliders.cpp
        panel/model_controls.cpp
        panel/panel.cpp
        panel/room_panel.cpp
        panel/theme.cpp
        panel/timing_plot.cpp
        panel/timings.cpp
        panel/widgets.cpp
        panel/workshop_controls.cpp
        puppet.cpp
        puppet_look.cpp
        room.cpp
        sandbox.cpp
        scene.cpp
        scenes/animator.cpp
        scenes/chain_scene.cpp
        scenes/compare_scene.cpp
        scenes/crowd_scene.cpp
        scenes/crowd_takes.cpp
        scenes/model_scene.cpp
        scenes/robot.cpp
        scenes/robot_arms.cpp
        scenes/robot_scene.cpp
        scenes/staging.cpp
        shapes.cpp
        shown_file.cpp
        steady_hand.cpp
        workshop/bench.cpp
        workshop/gestures.cpp
        workshop/skinning_scene.cpp
        workshop/subjects.cpp
    PUBLIC marionette::core marionette::figure marionette::formats marionette::game
    PRIVATE PkgConfig::imgui fmt::fmt)

find_file(MARIONETTE_FONT NAMES OpenSans-Regular.ttf DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/open-sans open-sans TTF truetype/dejavu
          DOC "The TrueType font that is built into the panel")
marionette_embed_file(marionette_sandbox panel_font ${MARIONETTE_FONT})
