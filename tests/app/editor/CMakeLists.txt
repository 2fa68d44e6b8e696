marionette_test(editor
    SOURCES
        document_test.cpp
    LIBRARIES marionette::document)
target_compile_definitions(editor_tests PRIVATE ASSETS_DIR="${PROJECT_SOURCE_DIR}/assets")
