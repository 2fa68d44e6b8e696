#include "engine/ui/layer.hpp"

#include <imgui_internal.h>

namespace marionette::ui {
namespace {

constexpr int usual_lists = 32;

// From ImGui 1.89.8 on, draw data owns its array of lists.
[[maybe_unused]] void point_at(ImDrawList**& target, std::vector<ImDrawList*>& lists) {
    target = lists.data();
}

[[maybe_unused]] void point_at(ImVector<ImDrawList*>& target, std::vector<ImDrawList*>& lists) {
    target.reserve(usual_lists);
    target.resize(static_cast<int>(lists.size()));
    target.back() = lists.back();
}

} // namespace

void reserve(ImDrawList& pen) {
    constexpr int vertices = 12'000;
    constexpr int path_points = 256;
    constexpr int commands = 8;
    pen.VtxBuffer.reserve(vertices);
    pen.IdxBuffer.reserve(3 * vertices);
    pen.CmdBuffer.reserve(commands);
    pen._Path.reserve(path_points);
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetDrawListSharedData()->TempBuffer.reserve(5 * path_points); // A thick line's normals and four edges.
#endif
}

Layer::Layer() : pen_(ImGui::GetDrawListSharedData()) {
    reserve(pen_);
    pen_._ClipRectStack.reserve(2);
    pen_._TextureIdStack.reserve(1);
}

ImDrawList* Layer::redraw(const Fingerprint& contents) {
    if (shows(contents)) {
        return nullptr;
    }
    contents_ = contents;
    changed_ = true;
    pen_._ResetForNewFrame();
    pen_.PushTextureID(ImGui::GetIO().Fonts->TexID);
    pen_.PushClipRectFullScreen();
    return &pen_;
}

LayeredDrawing::LayeredDrawing() {
    lists_.reserve(usual_lists);
}

void LayeredDrawing::reset() {
    const ImDrawData& rendered = *ImGui::GetDrawData();
    data_.Valid = true;
    data_.DisplaySize = rendered.DisplaySize;
    data_.CmdListsCount = data_.TotalVtxCount = data_.TotalIdxCount = 0;
    lists_.clear();
    for (int i = 0; i < rendered.CmdListsCount; ++i) {
        append(*rendered.CmdLists[i]);
    }
}

void LayeredDrawing::add(Layer& layer) {
    if (ImDrawList* list = layer.drawing()) {
        append(*list);
    }
}

void LayeredDrawing::append(ImDrawList& list) {
    lists_.push_back(&list);
    point_at(data_.CmdLists, lists_);
    ++data_.CmdListsCount;
    data_.TotalVtxCount += list.VtxBuffer.Size;
    data_.TotalIdxCount += list.IdxBuffer.Size;
}

// ImGui clears a window's draw list only in Begin, and renders every window that is active.
void keep_window(const char* name) {
    if (ImGuiWindow* window = ImGui::FindWindowByName(name)) {
        window->Active = true;
        window->LastFrameActive = ImGui::GetFrameCount();
    }
}

} // namespace marionette::ui
