#include "engine/simulator/entry.hpp"

namespace marionette::simulator {

extern "C" [[gnu::visibility("default")]] XrResult XRAPI_CALL xrNegotiateLoaderRuntimeInterface(const void* loader_info,
                                                                                                void* runtime_request) {
    return negotiate_with_loader(loader_info, runtime_request);
}

} // namespace marionette::simulator
