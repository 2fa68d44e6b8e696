// A headless OpenXR program that prints what it sees, in the kind of frame loop that its argument names:
//   serial         one thread, which starts again at once after a loss
//   faster         that, and asks for 120 Hz in its third frame
//   twice          that, and makes a second session after the first has exited
//   hang           that, and never finishes its third frame
//   render_begins  another thread begins and ends each frame
//   render_ends    another thread ends each frame
//   ahead          another thread ends each frame, once the next has been waited for

#include <openxr/openxr.h>

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <random>
#include <string_view>
#include <thread>

namespace {

void ok(XrResult result) {
    if (XR_FAILED(result)) {
        std::printf("failed with %d\n", result);
        std::fflush(stdout);
        std::_Exit(1);
    }
}

/// So that the threads meet in another order in each run.
void work() {
    std::this_thread::sleep_for(std::chrono::microseconds(std::random_device()() % 3000));
}

class Program {
public:
    explicit Program(std::string_view loop) : loop_(loop) {
        const std::array extensions{XR_MND_HEADLESS_EXTENSION_NAME, XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME};
        const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                        .applicationInfo = {"frame_loops", 1, "", 0, XR_MAKE_VERSION(1, 0, 0)},
                                        .enabledExtensionCount = extensions.size(),
                                        .enabledExtensionNames = extensions.data()};
        ok(xrCreateInstance(&info, &instance_));
        const XrSystemGetInfo system{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        XrSessionCreateInfo session{XR_TYPE_SESSION_CREATE_INFO};
        ok(xrGetSystem(instance_, &system, &session.systemId));
        ok(xrCreateSession(instance_, &session, &session_));
        view_ = space(XR_REFERENCE_SPACE_TYPE_VIEW);
        local_ = space(XR_REFERENCE_SPACE_TYPE_LOCAL);
    }
    ~Program() {
        finish_rendering();
        ok(xrDestroyInstance(instance_));
    }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// False after a loss.
    bool run() {
        for (poll(); !has_exited_ && !is_lost_; poll()) {
            run_frame();
        }
        return has_exited_;
    }

private:
    template <typename Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        ok(xrGetInstanceProcAddr(instance_, name, &found));
        return reinterpret_cast<Function>(found);
    }

    [[nodiscard]] XrSpace space(XrReferenceSpaceType type) const {
        const XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, type, {{0, 0, 0, 1}, {}}};
        XrSpace made = XR_NULL_HANDLE;
        ok(xrCreateReferenceSpace(session_, &info, &made));
        return made;
    }

    void poll() {
        for (XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER}; xrPollEvent(instance_, &event) == XR_SUCCESS;
             event = {XR_TYPE_EVENT_DATA_BUFFER}) {
            is_lost_ = is_lost_ || event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING;
            if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
                enter(reinterpret_cast<const XrEventDataSessionStateChanged*>(&event)->state);
            }
        }
    }

    void enter(XrSessionState state) {
        std::printf("state %d\n", state);
        if (state == XR_SESSION_STATE_READY) {
            const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                          XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
            ok(xrBeginSession(session_, &info));
        } else if (state == XR_SESSION_STATE_STOPPING) {
            finish_rendering();
            ok(xrEndSession(session_));
        }
        has_exited_ = has_exited_ || state == XR_SESSION_STATE_EXITING;
        is_lost_ = is_lost_ || state == XR_SESSION_STATE_LOSS_PENDING;
    }

    void run_frame() {
        XrFrameState frame{XR_TYPE_FRAME_STATE};
        ok(xrWaitFrame(session_, nullptr, &frame));
        if (++frames_ == 3 && loop_ == "faster") {
            ok(function<PFN_xrRequestDisplayRefreshRateFB>("xrRequestDisplayRefreshRateFB")(session_, 120));
        } else if (frames_ == 3 && loop_ == "hang") {
            std::printf("hung %d\n", getpid());
            std::fflush(stdout);
            std::this_thread::sleep_for(std::chrono::minutes(10));
        }
        print(frame.predictedDisplayTime);
        finish_rendering();
        const bool render_begins = loop_ == "render_begins";
        if (!render_begins) {
            ok(xrBeginFrame(session_, nullptr));
        }
        const auto render = [this, render_begins, time = frame.predictedDisplayTime] {
            if (render_begins) {
                ok(xrBeginFrame(session_, nullptr));
            }
            work();
            const XrFrameEndInfo info{XR_TYPE_FRAME_END_INFO, nullptr, time, XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
            ok(xrEndFrame(session_, &info));
        };
        if (loop_ == "ahead") {
            rendering_ = std::async(std::launch::deferred, [render] { std::thread(render).join(); });
        } else if (loop_.starts_with("render")) {
            rendering_ = std::async(std::launch::async, render);
        } else {
            render();
        }
        work();
    }

    void finish_rendering() {
        if (rendering_.valid()) {
            rendering_.get();
        }
    }

    void print(XrTime time) const {
        XrSpaceLocation head{XR_TYPE_SPACE_LOCATION};
        ok(xrLocateSpace(view_, local_, time, &head));
        float rate = 0;
        ok(function<PFN_xrGetDisplayRefreshRateFB>("xrGetDisplayRefreshRateFB")(session_, &rate));
        std::printf("frame %.0f head %.3f rate %.0f\n", static_cast<double>(time) / 1e6, head.pose.position.x, rate);
    }

    std::string_view loop_;
    XrInstance instance_ = XR_NULL_HANDLE;
    XrSession session_ = XR_NULL_HANDLE;
    XrSpace view_ = XR_NULL_HANDLE;
    XrSpace local_ = XR_NULL_HANDLE;
    std::future<void> rendering_;
    int frames_ = 0;
    bool has_exited_ = false;
    bool is_lost_ = false;
};

} // namespace

int main(int count, char** words) {
    const std::string_view loop = count > 1 ? words[1] : "serial";
    for (int exits = loop == "twice" ? 2 : 1; exits > 0;) {
        exits -= Program(loop).run() ? 1 : 0;
    }
}
