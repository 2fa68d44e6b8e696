# What `cmake --install` lays out on Linux, and the .deb.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The libraries, and the package that finds them.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/marionette)
function(marionette_install_libraries export)
    foreach(name IN LISTS ARGN)
        set_target_properties(marionette_${name} PROPERTIES EXPORT_NAME ${name})
        install(TARGETS marionette_${name} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endforeach()
    install(EXPORT ${export} NAMESPACE marionette:: DESTINATION ${package_dir})
endfunction()

marionette_install_libraries(marionette-ik ik)
if(MARIONETTE_FORMATS)
    marionette_install_libraries(marionette-formats formats core draw input platform protocol)
endif()
if(MARIONETTE_C_LIBRARY)
    marionette_install_libraries(marionette-c c)
    file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    configure_file(marionette.pc.in marionette.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/marionette.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    install(FILES ${PROJECT_SOURCE_DIR}/bindings/csharp/Marionette.cs DESTINATION share/marionette/csharp)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/marionette TYPE INCLUDE)
configure_file(marionette-config.cmake.in marionette-config.cmake @ONLY)
write_basic_package_version_file(marionette-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/marionette-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/marionette-config-version.cmake ${PROJECT_SOURCE_DIR}/cmake/Readers.cmake
        DESTINATION ${package_dir})

set(doc_dir share/doc/marionette)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
file(READ ${PROJECT_SOURCE_DIR}/docs/credits.md credits)
file(CONFIGURE OUTPUT copyright CONTENT "@licence@\n@credits@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../LICENSE ../docs/credits.md)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${doc_dir})

if(NOT MARIONETTE_PROGRAM)
    return()
endif()

# The program looks in ../lib/marionette and ../share/marionette, so these folders are not for choosing.
install(TARGETS marionette DESTINATION bin)
install(TARGETS marionette_simulator DESTINATION lib/marionette)
install(FILES ${MARIONETTE_LIBRARY_DIR}/openxr_marionette.json DESTINATION lib/marionette)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION share/marionette PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${MARIONETTE_PYTHON_DIR}/ DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE
        PATTERN _native.cpython* EXCLUDE) # That has a rule of its own, which strips it.

install(FILES marionette.desktop DESTINATION share/applications)
install(FILES marionette.xml DESTINATION share/mime/packages)
install(FILES marionette.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${MARIONETTE_REFERENCE_DIR}/man DESTINATION share/man/man1 RENAME marionette.1)
install(FILES ${MARIONETTE_REFERENCE_DIR}/bash DESTINATION share/bash-completion/completions RENAME marionette)
install(FILES ${MARIONETTE_REFERENCE_DIR}/fish DESTINATION share/fish/vendor_completions.d RENAME marionette.fish)
install(FILES ${MARIONETTE_REFERENCE_DIR}/zsh DESTINATION share/zsh/vendor-completions RENAME _marionette)
marionette_install_manual(${doc_dir})

# The notices of what is compiled in, as docs/credits.md lists it.
foreach(package IN ITEMS fonts-open-sans libimgui-dev libglm-dev libeigen3-dev libvulkan-volk-dev libcli11-dev
                         nlohmann-json3-dev libcereal-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc_dir}/notices RENAME ${package} OPTIONAL)
endforeach()

include(Debian.cmake)
