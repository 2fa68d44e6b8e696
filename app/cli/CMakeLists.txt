add_executable(marionette
    main.cpp)
marionette_target_defaults(marionette)
target_compile_definitions(marionette PRIVATE MARIONETTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(marionette PRIVATE marionette::core CLI11::CLI11 fmt::fmt)
