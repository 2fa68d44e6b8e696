#include "engine/simulator/entry.hpp"

#include <windows.h>

namespace marionette::simulator {
namespace {

/// The loader frees the library with each instance, and a take must go on when a lost instance is made again.
bool pin_this_library() {
    static const wchar_t within_library = 0;
    HMODULE library = nullptr;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &within_library,
                              &library) != FALSE;
}

} // namespace

extern "C" __declspec(dllexport) XrResult XRAPI_CALL
    xrNegotiateLoaderRuntimeInterface(const void* loader_info, void* runtime_request) {
    return pin_this_library() ? negotiate_with_loader(loader_info, runtime_request) : XR_ERROR_INITIALIZATION_FAILED;
}

} // namespace marionette::simulator
