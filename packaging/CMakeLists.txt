# The README, the manual, and the sources that it links to, laid out as in the repository so that the links work.
function(marionette_install_manual destination)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${destination}
            PATTERN __pycache__ EXCLUDE)
    foreach(file IN ITEMS README.md LICENSE bindings/csharp/Marionette.cs include/marionette/marionette.h
                          ik/solvers/ccd_textbook.cpp ik/solvers/fabrik_textbook.cpp)
        cmake_path(GET file PARENT_PATH folder)
        install(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${destination}/${folder})
    endforeach()
endfunction()

include(${MARIONETTE_PACKAGING})
