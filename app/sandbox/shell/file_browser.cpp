#include "app/sandbox/shell/file_browser.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/formats/readers.hpp"
#include "engine/jobs/worker.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"
#include "engine/ui/theme.hpp"

#include <utility>

namespace marionette::sandbox {
namespace {

constexpr std::size_t rows_on_a_page = 7; // With more, the help no longer fits under it in the window.

/// Those that can hold a humanoid.
constexpr std::array avatar_extensions{".vrm", ".glb", ".gltf", ".fbx", ".dae", ".marionette", ".bvh", ".skel", ".xml"};

/// With as much of its middle left out as it takes to fit.
std::string fitted(const std::string& text, float width) {
    const auto splits_a_letter = [&](std::size_t at) { return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80; };
    std::string shown = text;
    for (std::size_t kept = std::min<std::size_t>(text.size(), 100);
         kept > 0 && ImGui::CalcTextSize(shown.c_str()).x > width; --kept) {
        const std::size_t head = kept / 3;
        const std::size_t tail = text.size() - (kept - head);
        if (!splits_a_letter(head) && !splits_a_letter(tail)) {
            shown = text.substr(0, head) + "..." + text.substr(tail);
        }
    }
    return shown;
}

} // namespace

void FileBrowser::show(Purpose purpose, const std::filesystem::path& folder, bool live) {
    purpose_ = purpose;
    live_ = live;
    shown_ = true;
    enter(folder, /*or_current=*/true);
}

void FileBrowser::enter(const std::filesystem::path& folder, bool or_current) {
    const std::span<const char* const> extensions =
        purpose_ == Purpose::wear ? std::span<const char* const>(avatar_extensions) : formats::model_extensions;
    reading_ = jobs::start_detached([folder, extensions, or_current] {
        std::error_code gone;
        return ui::list_folder(or_current && !std::filesystem::is_directory(folder, gone) ? "." : folder, extensions);
    });
    listing_ = {folder};
    page_ = 0;
    changed_ = true;
}

bool FileBrowser::poll() {
    if (reading_.valid() && (!live_ || jobs::is_ready(reading_))) {
        listing_ = reading_.get();
        changed_ = true;
    }
    return std::exchange(changed_, false);
}

void FileBrowser::lay_out(Controls& controls) {
    ImGui::TextUnformatted(purpose_ == Purpose::wear ? "Choose an avatar to wear" : "Choose a file to open");
    ImGui::TextDisabled("%s", fitted(listing_.folder.string(), ImGui::GetContentRegionAvail().x).c_str());
    lay_out_places();
    lay_out_entries(controls);
    lay_out_pages();
}

void FileBrowser::lay_out_places() {
    constexpr std::array places{"Up", "Home", "Examples"};
    const int place = ui::choice_row(places, -1);
    if (place == 0) {
        enter(listing_.folder.parent_path());
    } else if (place == 1) {
        enter(platform::home_folder());
    } else if (place == 2) {
        enter(platform::assets_folder() / "examples");
    }
}

void FileBrowser::lay_out_entries(Controls& controls) {
    constexpr float indent = 0.03F;
    const float width = ImGui::GetContentRegionAvail().x;
    const float end = ImGui::GetCursorPosY() + rows_on_a_page * ImGui::GetFrameHeightWithSpacing();
    const std::span page = std::span(listing_.entries).subspan(page_ * rows_on_a_page);
    std::optional<ui::FolderEntry> chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {indent, 0.5F});
    for (const ui::FolderEntry& entry : page.first(std::min(page.size(), rows_on_a_page))) {
        ImGui::PushID(entry.name.c_str());
        ImGui::PushStyleColor(ImGuiCol_Text, entry.is_file ? ImGui::GetColorU32(ImGuiCol_Text) : ui::accent_colour);
        if (ui::choice_button(fitted(entry.name + (entry.is_file ? "" : "/"), (1 - 2 * indent) * width), false,
                              width)) {
            chosen = entry;
        }
        ImGui::PopStyleColor();
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    if (page.empty()) {
        ui::wrapped_text(reading_.valid()         ? "Reading..."
                         : listing_.error.empty() ? "There are no such files here."
                                                  : "This folder cannot be read: " + listing_.error);
    }
    ImGui::SetCursorPosY(end); // So that the buttons below stay under the pointer from page to page.
    if (chosen && chosen->is_file) {
        controls.send(purpose_ == Purpose::wear ? "wear" : "open", (listing_.folder / chosen->name).string());
        shown_ = false;
        changed_ = true;
    } else if (chosen) {
        enter(platform::absolute_path(chosen->name, listing_.folder));
    }
}

void FileBrowser::lay_out_pages() {
    constexpr float arrow_width = 50;
    constexpr float cancel_width = 80;
    const std::size_t pages = std::max<std::size_t>((listing_.entries.size() + rows_on_a_page - 1) / rows_on_a_page, 1);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    for (const bool back : {true, false}) {
        if (ui::button(back ? "<" : ">", arrow_width)) {
            page_ = (page_ + (back ? pages - 1 : 1)) % pages;
            changed_ = true;
        }
        ImGui::SameLine();
    }
    ImGui::TextDisabled("%zu of %zu", page_ + 1, pages);
    ImGui::SameLine(right - cancel_width);
    if (ui::button("Cancel", cancel_width)) {
        shown_ = false;
        changed_ = true;
    }
}

} // namespace marionette::sandbox
