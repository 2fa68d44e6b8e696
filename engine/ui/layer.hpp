#pragma once

#include "engine/ui/fingerprint.hpp"

#include <imgui.h>

#include <optional>
#include <utility>
#include <vector>

namespace marionette::ui {

/// Gives a draw list room enough that a plot which fills up, or a longer line of text, allocates nothing later.
void reserve(ImDrawList& pen);

/// A drawing over Dear ImGui's windows that is kept from frame to frame. It can be drawn again outside an ImGui frame,
/// once there has been one, at a fraction of a layout's cost.
class Layer {
public:
    Layer();

    [[nodiscard]] bool shows(const Fingerprint& contents) const { return contents_ == contents; }
    /// Null if it shows these contents already. Otherwise it is blank, and to be drawn with this pen.
    [[nodiscard]] ImDrawList* redraw(const Fingerprint& contents);
    void clear() { contents_.reset(); }
    /// Whether it has been drawn since the last call.
    [[nodiscard]] bool take_change() { return std::exchange(changed_, false); }

    /// Null if it is blank.
    [[nodiscard]] ImDrawList* drawing() { return contents_ && !pen_.VtxBuffer.empty() ? &pen_ : nullptr; }

private:
    ImDrawList pen_;
    std::optional<Fingerprint> contents_;
    bool changed_ = false;
};

/// What ImGui rendered last, with layers over it.
class LayeredDrawing {
public:
    LayeredDrawing();

    /// Starts again from ImGui's own.
    void reset();
    void add(Layer& layer);

    /// Null before the first `reset`.
    [[nodiscard]] const ImDrawData* get() const { return data_.Valid ? &data_ : nullptr; }

private:
    void append(ImDrawList& list);

    ImDrawData data_;
    std::vector<ImDrawList*> lists_;
};

/// In place of Begin and End, shows a window as it was in the last ImGui frame. It must have no child windows.
void keep_window(const char* name);

} // namespace marionette::ui
