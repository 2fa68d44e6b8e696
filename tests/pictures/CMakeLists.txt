# Built with the tests, but run only by scripts/pose-sheet and scripts/body-film.
foreach(program IN ITEMS pose_sheet body_film)
    add_executable(${program} ${program}.cpp)
    marionette_target_defaults(${program} PCH engine)
    target_compile_definitions(${program} PRIVATE ASSETS_DIR="${MARIONETTE_DATA_DIR}/assets")
    target_link_libraries(${program} PRIVATE marionette::render marionette::sandbox PkgConfig::imgui fmt::fmt)
endforeach()
