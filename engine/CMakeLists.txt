foreach(module IN ITEMS platform input draw simulator/protocol formats)
    add_subdirectory(${module})
endforeach()
if(MARIONETTE_PROGRAM)
    foreach(module IN ITEMS timing video jobs osc audio ui gpu simulator render window xr)
        add_subdirectory(${module})
    endforeach()
endif()

# Programs may name marionette::core, which version 0.1 installed. It has no code.
add_library(marionette_core INTERFACE)
add_library(marionette::core ALIAS marionette_core)
target_link_libraries(marionette_core INTERFACE marionette::ik)
