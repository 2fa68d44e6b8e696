# assimp.dll, with the readers of COLLADA, FBX and STL alone.
set(assimp ${SOURCES}/assimp)
set(ASSIMP_VERSION_MAJOR 5)
set(ASSIMP_VERSION_MINOR 2)
set(ASSIMP_VERSION_PATCH 5)
set(ASSIMP_PACKAGE_VERSION 0)
set(GIT_COMMIT_HASH 0)
configure_file(${assimp}/revision.h.in made/revision.h)
configure_file(${assimp}/include/assimp/config.h.in made/assimp/config.h)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/made/assimp/config.h DESTINATION include/assimp)

set(folders AssetLib/Collada AssetLib/FBX AssetLib/STL CApi Common Material PostProcessing)
list(TRANSFORM folders REPLACE "(.+)" "code/\\1/*.cpp")
from_sources(assimp assimp SHARED GLOBS ${folders} EXCEPT "Export" HEADERS include
             INCLUDE . code include contrib/pugixml/src ../minizip ../libstb)
target_sources(assimp PRIVATE ${SOURCES}/minizip/ioapi.c ${SOURCES}/minizip/unzip.c)

file(STRINGS ${assimp}/code/Common/ImporterRegistry.cpp lines REGEX "ASSIMP_BUILD_NO_")
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+_IMPORTER" left_out "${lines}")
list(FILTER left_out EXCLUDE REGEX "_(COLLADA|FBX|STL)_")
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                                          ASSIMP_BUILD_DLL_EXPORT)
target_compile_options(assimp PRIVATE -O1 -Wa,-mbig-obj)
target_link_libraries(assimp PRIVATE z -s)
set_target_properties(assimp PROPERTIES PREFIX "")
describe(assimp 5.2.5 "" "")
