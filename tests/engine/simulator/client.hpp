#pragma once

#include "engine/simulator/protocol/control_channel.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <openxr/openxr.h>

#include <cstring>
#include <map>
#include <vector>

namespace marionette {

inline constexpr XrPosef identity_pose{{0, 0, 0, 1}, {0, 0, 0}};
inline constexpr const char* touch_profile = "/interaction_profiles/oculus/touch_controller";

struct ClientOptions {
    std::string take = R"({"t": 100})"; ///< A take's text; empty for real time.
    std::map<std::string, std::string> variables;
    std::vector<const char*> extensions{XR_MND_HEADLESS_EXTENSION_NAME};
    bool validated = true; ///< Off for invalid calls, which the validation layer would intercept.
    XrVersion version = XR_MAKE_VERSION(1, 0, 0);
};

/// `options` with that extension in place of the headless one.
[[nodiscard]] ClientOptions with_graphics(ClientOptions options, const char* extension);

/// Whether OpenXR's and Vulkan's validation layers are to be used: unless the tests began with MARIONETTE_VALIDATE=0.
[[nodiscard]] bool uses_validation_layers();

/// Makes an instance on the simulator through the Khronos loader, with those settings in the environment.
XrResult create_instance(const ClientOptions& options, XrInstance& instance);

/// Debian 12's validation layer refuses the structs of extensions that are newer than it.
[[nodiscard]] bool has_recent_validation();

/// Fails the test on anything but XR_SUCCESS.
void ok(XrResult result);

/// A small OpenXR program. Any message from the validation layer fails the test.
class Client {
public:
    using States = std::vector<XrSessionState>;
    using Bindings = std::vector<std::pair<XrAction, std::string>>;

    explicit Client(const ClientOptions& options = {});
    ~Client();
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    template <typename Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        ok(xrGetInstanceProcAddr(instance, name, &found));
        return reinterpret_cast<Function>(found);
    }

    /// What the validation layer has said since the last call.
    [[nodiscard]] std::string take_validation_messages() const;

    XrResult create_session(const void* graphics_binding = nullptr);
    XrResult begin_session() const;

    /// Makes a headless session with every action set attached, and brings it to FOCUSED.
    void start();
    /// Starts with one action, bound to a path of the Touch controller.
    XrAction start_with_action(XrActionType type, const char* binding);

    /// Drains the events, and gives the states among them.
    States poll();

    template <typename Event>
    [[nodiscard]] std::vector<Event> events_of(XrStructureType type) const {
        std::vector<Event> found;
        for (const XrEventDataBuffer& event : events) {
            if (event.type == type) {
                std::memcpy(&found.emplace_back(), &event, sizeof(Event));
            }
        }
        return found;
    }

    XrFrameState wait_frame();
    XrResult end_frame(const std::vector<const void*>& layers = {}) const;

    /// Runs a frame, and gives the result of ending it with these.
    XrResult show(const std::vector<const void*>& layers);

    /// Waits, begins, syncs every action set and ends. Gives the result of the sync.
    XrResult run_frame();

    [[nodiscard]] XrPath path(const std::string& text) const;
    XrActionSet add_action_set(std::uint32_t priority = 0);

    /// In the latest action set, for both hands or else with no subaction path.
    XrAction add_action(XrActionType type, bool for_hands = true);
    /// A path that does not start with a slash is under /user/hand/.
    XrResult suggest(const char* profile, const Bindings& bindings, const void* next = nullptr) const;
    XrResult attach() const;

    [[nodiscard]] XrSpace reference_space(XrReferenceSpaceType type, const XrPosef& offset = identity_pose) const;
    [[nodiscard]] XrSpace action_space(XrAction action) const;
    [[nodiscard]] XrSwapchain create_swapchain(const XrSwapchainCreateInfo& info) const;

    XrInstance instance = XR_NULL_HANDLE;
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrSession session = XR_NULL_HANDLE;
    std::vector<XrActionSet> action_sets;
    XrTime display_time = 0; ///< Of the latest frame.
    int profile_changes = 0;
    std::vector<XrEventDataReferenceSpaceChangePending> space_changes;
    int instance_losses = 0;
    std::vector<XrEventDataBuffer> events; ///< All that have been polled.

private:
    ScratchFile validation_log_{""};
    int names_used_ = 0;
};

[[nodiscard]] XrSpaceLocation locate(XrSpace space, XrSpace base, XrTime time);

[[nodiscard]] XrActionStateFloat level_of(const Client& client, XrAction action);

/// `Image` is the graphics API's own struct, of that type.
template <typename Image>
[[nodiscard]] std::vector<Image> images_of(XrSwapchain swapchain, XrStructureType type) {
    std::uint32_t count = 0;
    ok(xrEnumerateSwapchainImages(swapchain, 0, &count, nullptr));
    std::vector<Image> images(count, {type});
    ok(xrEnumerateSwapchainImages(swapchain, count, &count,
                                  reinterpret_cast<XrSwapchainImageBaseHeader*>(images.data())));
    return images;
}

/// Acquires an image, waits for it, and gives its index.
std::uint32_t acquire_and_wait(XrSwapchain swapchain);

/// Checks a position to a micrometre.
void check_position(const XrPosef& pose, const Vec3& expected);

} // namespace marionette
