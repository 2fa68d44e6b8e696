#pragma once

#include "engine/gpu/vulkan.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"
#include "engine/timing/frame_meter.hpp"

#include <marionette/result.hpp>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include <memory>
#include <optional>
#include <type_traits>

namespace marionette::xr {

/// The session or the whole runtime was lost. Reconnecting may work.
class Lost : public Failure {
public:
    using Failure::Failure;
};

/// The runtime answered a call with any other error. Real ones do so now and then, and carry on.
class Refused : public Failure {
public:
    using Failure::Failure;
};

[[nodiscard]] const char* name_of(XrResult result);

/// If `result` is an error, throws a Lost, or a Refused that says "cannot `action`". Returns any success code.
XrResult check(XrResult result, const char* action);

/// Calls an OpenXR function, charges its time to the runtime, and checks its result.
template <typename Function, typename... Arguments>
XrResult call(const char* action, Function function, const Arguments&... arguments) {
    return check(timing::call_in(timing::CpuStage::runtime, function, arguments...), action);
}

/// Says nothing of a refusal that it has told of already.
void warn_once(const Refused& refusal, std::string_view consequence);

/// Does something that a run can do without. If the runtime refuses, it warns with `consequence`, and gives false.
template <typename Work>
bool attempt(std::string_view consequence, const Work& work) {
    try {
        work();
        return true;
    } catch (const Refused& refusal) {
        warn_once(refusal, consequence);
        return false;
    }
}

/// Owns one OpenXR handle.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, XrResult(XRAPI_PTR*)(Handle)>;

template <typename Parent, typename Info, typename Handle>
[[nodiscard]] Owned<Handle> make_owned(Parent parent, XrResult(XRAPI_PTR* create)(Parent, const Info*, Handle*),
                                       XrResult(XRAPI_PTR* destroy)(Handle), const Info& info, const char* action) {
    Handle handle = XR_NULL_HANDLE;
    check(create(parent, &info, &handle), action);
    return {handle, destroy};
}

/// Calls `list(arguments..., capacity, &count, items)` twice: for the count, then for the items, which start as
/// `blank`.
template <typename Item, typename List, typename... Arguments>
[[nodiscard]] std::vector<Item> list_of(const Item& blank, const char* action, List list, Arguments... arguments) {
    std::uint32_t count = 0;
    check(list(arguments..., 0, &count, nullptr), action);
    std::vector<Item> items(count, blank);
    check(list(arguments..., count, &count, items.data()), action);
    items.resize(count, blank);
    return items;
}

template <typename Function>
[[nodiscard]] Function extension_function(XrInstance instance, const char* name) {
    PFN_xrVoidFunction function = nullptr;
    check(xrGetInstanceProcAddr(instance, name, &function), "find an extension's function");
    return reinterpret_cast<Function>(function);
}

[[nodiscard]] XrPath to_path(XrInstance instance, const std::string& text);

/// Empty for a non-finite pose or a quaternion far from unit length, as a faulty driver may give.
[[nodiscard]] std::optional<Rigid> to_rigid(const XrPosef& pose);

/// Empty unless the flags mark both position and orientation valid. XrViewStateFlags uses the same bits.
[[nodiscard]] std::optional<Rigid> valid_pose(XrSpaceLocationFlags flags, const XrPosef& pose);

/// Rounds a pose, by under a microradian, to one that survives a round trip through a take and OpenXR's floats bit for
/// bit. Merely normalising would change it slightly on each trip, and a replay would drift.
[[nodiscard]] Rigid repeatable(const Rigid& pose);

} // namespace marionette::xr
