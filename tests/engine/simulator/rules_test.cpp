// What the specification requires of a runtime when a program calls it wrongly.

#include "tests/engine/simulator/client.hpp"

#include <future>

namespace marionette {

TEST_CASE("the simulator names itself, and serves only the extensions that are enabled") {
    const Client client({.validated = false});
    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    ok(xrGetInstanceProperties(client.instance, &properties));
    CHECK(std::string(properties.runtimeName) == "Marionette Simulator");
    for (const char* name : {"xrCreateVulkanInstanceKHR", "xrNoSuchCommand"}) {
        PFN_xrVoidFunction function = [] {};
        CHECK(xrGetInstanceProcAddr(client.instance, name, &function) == XR_ERROR_FUNCTION_UNSUPPORTED);
        CHECK(function == nullptr);
    }
}

TEST_CASE("the validation layer's messages reach these tests") {
    if (!uses_validation_layers()) {
        WARN("Skipped, as MARIONETTE_VALIDATE is 0");
        return;
    }
    const Client client;
    XrInstanceProperties mistyped{XR_TYPE_VIEW};
    CHECK(xrGetInstanceProperties(client.instance, &mistyped) == XR_ERROR_VALIDATION_FAILURE);
    CHECK_THAT(client.take_validation_messages(), mentions("VALID_ERROR"));
}

TEST_CASE("results and structure types have names, known or not") {
    const Client client({.validated = false});
    std::array<char, XR_MAX_STRUCTURE_NAME_SIZE> name{};
    ok(xrResultToString(client.instance, XR_ERROR_POSE_INVALID, name.data()));
    CHECK(std::string(name.data()) == "XR_ERROR_POSE_INVALID");
    ok(xrResultToString(client.instance, static_cast<XrResult>(-999), name.data()));
    CHECK(std::string(name.data()) == "XR_UNKNOWN_FAILURE_-999");
    ok(xrStructureTypeToString(client.instance, XR_TYPE_VIEW, name.data()));
    CHECK(std::string(name.data()) == "XR_TYPE_VIEW");
}

TEST_CASE("paths are well formed, and read back by the two-call idiom") {
    const Client client({.validated = false});
    XrPath path = XR_NULL_PATH;
    for (const std::string& text : std::vector<std::string>{"", "/", "a", "/a/", "/a//b", "/A", "/a b", "/a/../b",
                                                            std::string(256, 'a').replace(0, 1, 1, '/')}) {
        CAPTURE(text);
        CHECK(xrStringToPath(client.instance, text.c_str(), &path) == XR_ERROR_PATH_FORMAT_INVALID);
    }
    path = client.path("/a.b/c_1");
    CHECK(client.path("/a.b/c_1") == path);
    std::array<char, 9> text{};
    std::uint32_t count = 0;
    ok(xrPathToString(client.instance, path, 0, &count, nullptr));
    CHECK(std::exchange(count, 0) == 9);
    CHECK(xrPathToString(client.instance, path, 8, &count, text.data()) == XR_ERROR_SIZE_INSUFFICIENT);
    CHECK(count == 9);
    ok(xrPathToString(client.instance, path, 9, &count, text.data()));
    CHECK(std::string(text.data()) == "/a.b/c_1");
    CHECK(xrPathToString(client.instance, path, 9, nullptr, text.data()) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(xrPathToString(client.instance, path + 1, 0, &count, nullptr) == XR_ERROR_PATH_INVALID);
}

TEST_CASE("handles die with their parents, and are of one kind") {
    Client client({.validated = false});
    XrAction action = client.add_action(XR_ACTION_TYPE_POSE_INPUT);
    client.start();
    XrSpace space = client.action_space(action);
    CHECK(xrDestroySpace(XR_NULL_HANDLE) == XR_ERROR_HANDLE_INVALID);
    CHECK(xrDestroySpace(reinterpret_cast<XrSpace>(action)) == XR_ERROR_HANDLE_INVALID);
    ok(xrDestroySession(client.session));
    CHECK(xrDestroySession(client.session) == XR_ERROR_HANDLE_INVALID);
    client.start();
    CHECK(xrDestroySpace(space) == XR_ERROR_HANDLE_INVALID);
    ok(xrDestroyActionSet(client.action_sets[0]));
    CHECK(xrDestroyAction(action) == XR_ERROR_HANDLE_INVALID);
}

TEST_CASE("wrong systems, types, times and poses are refused") {
    Client client({.validated = false});
    client.start();
    const XrSystemGetInfo phone{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HANDHELD_DISPLAY};
    XrSystemId system = XR_NULL_SYSTEM_ID;
    CHECK(xrGetSystem(client.instance, &phone, &system) == XR_ERROR_FORM_FACTOR_UNSUPPORTED);
    std::uint32_t count = 0;
    CHECK(xrEnumerateViewConfigurations(client.instance, system, 0, &count, nullptr) == XR_ERROR_SYSTEM_INVALID);
    CHECK(xrEnumerateEnvironmentBlendModes(client.instance, client.system, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_MONO, 0,
                                           &count, nullptr) == XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    XrExtent2Df bounds{};
    CHECK(xrGetReferenceSpaceBoundsRect(client.session, XR_REFERENCE_SPACE_TYPE_VIEW, &bounds) ==
          XR_SPACE_BOUNDS_UNAVAILABLE);

    XrSpace space = client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL, {{0, 0, 0, 1.009f}});
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    CHECK(xrLocateSpace(space, space, 0, &location) == XR_ERROR_TIME_INVALID);
    location.type = XR_TYPE_VIEW;
    CHECK(xrLocateSpace(space, space, 1, &location) == XR_ERROR_VALIDATION_FAILURE);
    const XrReferenceSpaceCreateInfo stretched{
        XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, XR_REFERENCE_SPACE_TYPE_LOCAL, {{0, 0, 0, 1.011f}}};
    CHECK(xrCreateReferenceSpace(client.session, &stretched, &space) == XR_ERROR_POSE_INVALID);
}

TEST_CASE("a session needs graphics unless it is headless") {
    Client client({.extensions = {}, .validated = false});
    CHECK(client.create_session() == XR_ERROR_GRAPHICS_DEVICE_INVALID);
}

TEST_CASE("a session begins and ends only in the right state") {
    Client client({.validated = false});
    ok(client.create_session());
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    CHECK(xrWaitFrame(client.session, nullptr, &frame) == XR_ERROR_SESSION_NOT_RUNNING);
    CHECK(xrRequestExitSession(client.session) == XR_ERROR_SESSION_NOT_RUNNING);
    CHECK(xrEndSession(client.session) == XR_ERROR_SESSION_NOT_RUNNING);
    ok(client.begin_session());
    CHECK(client.begin_session() == XR_ERROR_SESSION_RUNNING);
    CHECK(xrEndSession(client.session) == XR_ERROR_SESSION_NOT_STOPPING);
    CHECK(client.wait_frame().shouldRender == XR_FALSE);
    ok(xrRequestExitSession(client.session));
    ok(xrEndSession(client.session));
    CHECK(client.begin_session() == XR_ERROR_SESSION_NOT_READY);
}

TEST_CASE("frames are waited for, begun and ended in order") {
    Client client({.validated = false});
    client.start();
    CHECK(xrBeginFrame(client.session, nullptr) == XR_ERROR_CALL_ORDER_INVALID);
    client.wait_frame();
    CHECK(client.end_frame() == XR_ERROR_CALL_ORDER_INVALID);
    ok(xrBeginFrame(client.session, nullptr));
    client.wait_frame();
    CHECK(xrBeginFrame(client.session, nullptr) == XR_FRAME_DISCARDED);
    CHECK(client.end_frame({nullptr}) == XR_ERROR_LAYER_INVALID);
    CHECK(client.end_frame(std::vector<const void*>(17)) == XR_ERROR_LAYER_LIMIT_EXCEEDED);
    XrFrameEndInfo info{XR_TYPE_FRAME_END_INFO, nullptr, 0, XR_ENVIRONMENT_BLEND_MODE_ADDITIVE};
    CHECK(xrEndFrame(client.session, &info) == XR_ERROR_TIME_INVALID);
    info.displayTime = client.display_time;
    CHECK(xrEndFrame(client.session, &info) == XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    ok(client.end_frame());
    CHECK(client.end_frame() == XR_ERROR_CALL_ORDER_INVALID);
}

TEST_CASE("a second xrWaitFrame blocks until the first frame is begun on another thread") {
    Client client({.validated = false});
    client.start();
    for (int frame = 0; frame < 10; ++frame) {
        client.wait_frame();
        auto second = std::async(std::launch::async, [&] {
            XrFrameState state{XR_TYPE_FRAME_STATE};
            return xrWaitFrame(client.session, nullptr, &state);
        });
        CHECK(second.wait_for(std::chrono::milliseconds(5)) == std::future_status::timeout);
        CHECK(xrBeginFrame(client.session, nullptr) == XR_SUCCESS);
        ok(second.get());
        ok(client.end_frame());
        ok(xrBeginFrame(client.session, nullptr));
        ok(client.end_frame());
    }
}

TEST_CASE("threads that make the same paths at once get the same numbers") {
    const Client client({.validated = false});
    const auto make_paths = [&] {
        std::vector<XrPath> paths(20'000);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            xrStringToPath(client.instance, std::to_string(i).insert(0, 1, '/').c_str(), &paths[i]);
        }
        return paths;
    };
    auto other = std::async(std::launch::async, make_paths);
    const std::vector paths = make_paths();
    CHECK((paths == other.get()));
    CHECK(paths.back() == client.path("/19999"));
}

} // namespace marionette
