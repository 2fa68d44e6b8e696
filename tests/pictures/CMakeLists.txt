# Built with the tests, but run only by scripts/pose-sheet.
add_executable(pose_sheet pose_sheet.cpp)
marionette_target_defaults(pose_sheet PCH engine)
target_compile_definitions(pose_sheet PRIVATE ASSETS_DIR="${MARIONETTE_DATA_DIR}/assets")
target_link_libraries(pose_sheet PRIVATE marionette::render marionette::sandbox PkgConfig::imgui fmt::fmt)
