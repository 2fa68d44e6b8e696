file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
foreach(asset IN LISTS assets)
    set(copy ${MARIONETTE_DATA_DIR}/assets/${asset})
    add_custom_command(OUTPUT ${copy}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${asset} ${copy}
        DEPENDS ${asset} COMMENT "Copying ${asset}" VERBATIM)
    list(APPEND copies ${copy})
endforeach()
add_custom_target(marionette_assets ALL DEPENDS ${copies})
