#pragma once

#include "engine/gpu/vulkan.hpp"

#include <marionette/result.hpp>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include <memory>
#include <optional>
#include <type_traits>

namespace marionette::xr {

/// The session or the whole runtime has gone. Connecting afresh may bring it back.
class Lost : public Failure {
public:
    using Failure::Failure;
};

[[nodiscard]] const char* name_of(XrResult result);

/// Throws a Failure that says what could not be done, if `result` is an error. Successes, of any kind, pass through.
XrResult check(XrResult result, const char* action);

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

/// Calls `list(capacity, &count, items)` twice: for the count, then for the items, which start as `blank`.
template <typename Item, typename List>
[[nodiscard]] std::vector<Item> list_of(const Item& blank, List list, const char* action) {
    std::uint32_t count = 0;
    check(list(0, &count, nullptr), action);
    std::vector<Item> items(count, blank);
    check(list(count, &count, items.data()), action);
    items.resize(count, blank);
    return items;
}

template <typename Function>
[[nodiscard]] Function extension_function(XrInstance instance, const char* name) {
    PFN_xrVoidFunction function = nullptr;
    check(xrGetInstanceProcAddr(instance, name, &function), "find an extension's function");
    return reinterpret_cast<Function>(function);
}

/// Nothing for a pose that is not finite or has no rotation, as a faulty driver may give.
[[nodiscard]] std::optional<Rigid> to_rigid(const XrPosef& pose);

/// Nothing unless the flags say that both its parts are valid. A view's flags have the same values.
[[nodiscard]] std::optional<Rigid> valid_pose(XrSpaceLocationFlags flags, const XrPosef& pose);

/// Rounded, by less than a microradian, to a pose that `to_rigid` gives back bit for bit after a trip through a take
/// and OpenXR's floats. Merely normalising would move it a little on each trip, and a replay would drift.
[[nodiscard]] Rigid repeatable(const Rigid& pose);

} // namespace marionette::xr
