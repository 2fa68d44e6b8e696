marionette_test(editor
    SOURCES
        autosave_test.cpp
        avatar_test.cpp
        branch_test.cpp
        conversion_test.cpp
        document_test.cpp
        mirror_test.cpp
        undo_test.cpp
        wave_tool_test.cpp
    LIBRARIES marionette::document)
target_compile_definitions(editor_tests PRIVATE ASSETS_DIR="${PROJECT_SOURCE_DIR}/assets")
