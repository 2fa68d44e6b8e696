# Writes a source for `target` that defines embedded::SYMBOL, in its namespace, as a span of TYPE over the NUMBERS.
function(marionette_define_span target symbol type numbers)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cpp)
    string(REPLACE _ :: namespace ${target})
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <cstdint>
#include <span>
namespace @namespace@::embedded {
static const @type@ data[] = {
@numbers@
};
extern const std::span<const @type@> @symbol@{data};
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Compiles shaders/NAME.STAGE into `target` as embedded::NAME_STAGE.
function(marionette_embed_shaders target)
    foreach(shader IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER ${shader} symbol)
        set(words ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.inc)
        add_custom_command(OUTPUT ${words}
            COMMAND ${GLSLC} --target-env=vulkan1.1 -O -Werror -mfmt=num -MD -MF ${words}.d
                    -o ${words} ${PROJECT_SOURCE_DIR}/shaders/${shader}
            DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${shader}
            DEPFILE ${words}.d
            COMMENT "Compiling shader ${shader}"
            VERBATIM)
        marionette_define_span(${target} ${symbol} std::uint32_t "#include \"${symbol}.inc\"" ${words})
    endforeach()
endfunction()

# Puts a file's bytes into `target` as embedded::SYMBOL.
function(marionette_embed_file target symbol file)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
    marionette_define_span(${target} ${symbol} std::uint8_t ${bytes})
endfunction()
