# `cpack` in the build folder makes a .deb for the release of Debian that it was built on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME marionette)
set(CPACK_PACKAGE_CONTACT "The Marionette authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "VR inverse-kinematics sandbox, editor and library")
set(CPACK_PACKAGE_DESCRIPTION [[
Tracked controllers drive skinned arms, chains and robots. With no headset it
runs on its own OpenXR simulator, with mouse and keyboard. The package also
has libraries for C++, C, C# and Python.]])
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)

# dpkg-shlibdeps finds what is linked. Vulkan and assimp are loaded while the program runs, so they are named here.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libassimp${assimp_major}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, monado-service, python3-pytest, python3-pil")
include(CPack)
