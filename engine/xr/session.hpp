#pragma once

#include "engine/xr/graphics.hpp"

namespace marionette::xr {

struct Frame {
    XrTime display_time = 0;
    bool should_render = false;
};

/// A session, its state machine and its frame calls.
class Session {
public:
    /// `graphics` is null if the runtime uses none.
    Session(const Runtime& runtime, const Graphics* graphics);

    operator XrSession() const { return session_.get(); }

    [[nodiscard]] const Runtime& runtime() const { return runtime_; }

    /// Handles all waiting events, beginning and ending the session as the runtime asks.
    void poll_events();

    /// Whether frame calls may be made.
    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] bool focused() const { return state_ == XR_SESSION_STATE_FOCUSED; }
    [[nodiscard]] bool visible() const { return focused() || state_ == XR_SESSION_STATE_VISIBLE; }
    /// False only if the runtime senses that nobody wears the headset.
    [[nodiscard]] bool worn() const { return worn_; }
    [[nodiscard]] bool finished() const { return state_ == XR_SESSION_STATE_EXITING || (exit_requested_ && !running_); }

    /// Keep running frames afterwards, until `finished`.
    void request_exit();

    /// xrWaitFrame, then xrBeginFrame. A frame that is never ended is discarded by the next.
    [[nodiscard]] Frame begin_frame();
    /// `layer` is null for a frame with no image.
    void end_frame(const Frame& frame, const XrCompositionLayerProjection* layer);

    /// The reference spaces whose origin has moved by `time`. Each move is returned once.
    [[nodiscard]] std::vector<XrReferenceSpaceType> take_moved_spaces(XrTime time);

    /// For each eye, the corners of the triangles that its lens hides, as tangents from straight ahead. It gives them
    /// at first and when they have changed, and otherwise nothing.
    [[nodiscard]] std::optional<std::array<std::vector<glm::vec2>, 2>> take_hidden_areas();

    /// Whether the session has been invisible since the last call. True at first.
    [[nodiscard]] bool take_absence() { return std::exchange(absent_, false); }

private:
    void change_state(XrSessionState state);

    const Runtime& runtime_;
    XrEnvironmentBlendMode blend_mode_;
    Owned<XrSession> session_;
    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    bool running_ = false;
    bool hidden_areas_changed_ = true;
    bool worn_ = true;
    bool absent_ = true;
    bool exit_requested_ = false;
    std::vector<XrEventDataReferenceSpaceChangePending> space_changes_;
};

} // namespace marionette::xr
