#include "app/editor/panels/file_chooser.hpp"

#include "app/editor/panels/controls.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"

namespace marionette::editor {

namespace fs = std::filesystem;

namespace {

bool is_of(const std::vector<FileKind>& kinds, const fs::path& path) {
    return std::ranges::any_of(kinds, [&](const FileKind& kind) { return ui::has_extension(path, kind.extension); });
}

} // namespace

FileChooser::FileChooser(const char* title, const fs::path& folder, std::vector<FileKind> kinds, std::string name)
    : title_(title), kinds_(std::move(kinds)), writing_(!name.empty()), name_(std::move(name)) {
    name_ += writing_ ? kinds_[0].extension : "";
    enter(folder);
}

void FileChooser::enter(const fs::path& folder) {
    std::vector<const char*> extensions(kinds_.size());
    std::ranges::transform(kinds_, extensions.begin(), &FileKind::extension);
    listing_ = ui::list_folder(folder, extensions);
    error_ = listing_.error;
}

bool FileChooser::lay_out_entries() {
    bool picked = false;
    std::optional<fs::path> next;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::outline);
    ImGui::BeginChild("entries", {0, std::min(270.0F, ImGui::GetIO().DisplaySize.y - 330)});
    const Pen pen(*ImGui::GetWindowDrawList());
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(listing_.entries.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const auto& [is_file, name] = listing_.entries[index];
            const Point at = point_of(ImGui::GetCursorScreenPos());
            ImGui::PushID(index);
            if (ImGui::Selectable("##entry", name == name_, ImGuiSelectableFlags_AllowDoubleClick, {0, 19})) {
                // Ignore a double click's second click if the first one opened a folder.
                const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
                picked = is_file && twice && name == name_;
                name_ = is_file && !twice ? name : name_;
                next = is_file || twice ? next : platform::absolute_path(name, listing_.folder);
            }
            ImGui::PopID();
            pen.box({at + Point{is_file ? 12 : 10, 5}, {is_file ? 10 : 14, 11}},
                    is_file ? ink::faint : ui::accent_colour, 2);
            pen.text(at + Point{32, 2}, name, ink::text);
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (next) {
        enter(*next);
    }
    return picked;
}

void FileChooser::lay_out_kinds() {
    std::vector<const char*> names;
    for (const FileKind& kind : kinds_) {
        kind_ = is_of({kind}, name_) ? names.size() : kind_;
        names.push_back(kind.extension);
    }
    ui::label("Kind");
    if (ui::choose(names, kind_)) {
        name_ = (is_of(kinds_, name_) ? fs::path(name_).replace_extension().string() : name_) + kinds_[kind_].extension;
    }
    ImGui::SetCursorPosX(ui::label_width);
    ImGui::TextDisabled("%s", kinds_[kind_].description);
}

std::optional<fs::path> FileChooser::accept() {
    std::error_code unknown;
    // A path that was copied in a file manager may come in quotes.
    const bool is_quoted = name_.size() > 2 && name_.front() == '"' && name_.back() == '"';
    const std::string name = is_quoted ? name_.substr(1, name_.size() - 2) : name_;
    fs::path path = name.starts_with("~/") ? platform::home_folder() / name.substr(2)
                                           : platform::absolute_path(name, listing_.folder);
    wants_focus_ = true;
    if (fs::is_directory(path, unknown)) {
        enter(path);
        name_.clear();
        return std::nullopt;
    }
    path += writing_ && !is_of(kinds_, path) ? kinds_[kind_].extension : "";
    if (writing_ || fs::exists(path, unknown)) {
        return platform::normal_path(path);
    }
    error_ = "There is no such file.";
    return std::nullopt;
}

std::optional<fs::path> FileChooser::lay_out(bool escape) {
    begin_dialog(title_, 620);
    if (ImGui::Button("Up", {48, 0})) {
        enter(listing_.folder.parent_path());
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%s", listing_.folder.string().c_str());
    bool confirmed = lay_out_entries();
    ui::label("Name");
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    std::array<char, 4096> typed{};
    name_.copy(typed.data(), typed.size() - 1);
    ImGui::SetNextItemWidth(-FLT_MIN);
    confirmed |= ImGui::InputText("##name", typed.data(), typed.size(),
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_ = ImGui::IsItemActive() || ImGui::IsItemDeactivated() ? typed.data() : name_;
    if (writing_ && kinds_.size() > 1) {
        lay_out_kinds();
    }
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::accent_colour), "%s", error_.c_str());
    ImGui::SameLine(412);
    const bool cancelled = ImGui::Button("Cancel", {90, 0}) || escape;
    ImGui::SameLine();
    confirmed |= ui::choice_button(writing_ ? "Save" : "Open", true, 90);
    std::optional<fs::path> outcome = cancelled ? fs::path() : confirmed && !name_.empty() ? accept() : std::nullopt;
    end_dialog(outcome.has_value());
    return outcome;
}

} // namespace marionette::editor
