# The include roots and the warnings that all of our own targets share. Only include/ is passed on to users.
function(marionette_target_defaults target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}
                                         PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # Vulkan and OpenXR structs are filled by designated initialisers, which zero the fields left out.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${MARIONETTE_WERROR}>:-Werror>)
endfunction()

# marionette_module(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...]) makes marionette::NAME.
function(marionette_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(marionette_${name} STATIC ${arg_SOURCES})
    add_library(marionette::${name} ALIAS marionette_${name})
    marionette_target_defaults(marionette_${name})
    target_link_libraries(marionette_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
