marionette_module(common PCH ik SOURCES common/*.cpp PUBLIC marionette::ik)

if(MARIONETTE_C_LIBRARY)
    add_subdirectory(c)
endif()
if(MARIONETTE_PROGRAM OR MARIONETTE_PYTHON_MODULE)
    add_subdirectory(python)
endif()
