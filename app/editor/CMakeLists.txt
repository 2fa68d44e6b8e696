add_subdirectory(document)

marionette_module(editor
    SOURCES
        editor.cpp
        exporter.cpp
        files.cpp
        film.cpp
        gui.cpp
        menus.cpp
        panels/clip_toolbar.cpp
        panels/controls.cpp
        panels/curve_view.cpp
        panels/dialog_queue.cpp
        panels/dialogs.cpp
        panels/file_chooser.cpp
        panels/joint_form.cpp
        panels/joint_tree.cpp
        panels/mesh_section.cpp
        panels/side_panel.cpp
        panels/timeline.cpp
        panels/viewport.cpp
        view/gizmo.cpp
        view/guides.cpp
        view/marks.cpp
        view/pen.cpp
        view/placing.cpp
        view/sketch.cpp
        view/stage.cpp
        view/viewpoint.cpp
        workspace.cpp
    PUBLIC marionette::document marionette::sandbox marionette::window PkgConfig::imgui
    PRIVATE fmt::fmt)
target_compile_options(marionette_editor PRIVATE $<$<CONFIG:Release>:-O1>) # Panels gain nothing by more, and build faster.
