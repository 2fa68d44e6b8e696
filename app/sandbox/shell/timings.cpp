#include "app/sandbox/shell/panel.hpp"

#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr float line_height = ui::font_points[static_cast<int>(ui::TextSize::small)];
constexpr float legend_width = 108;

/// From the bottom of a stack. Neighbours differ in lightness, and the legend is in the same order.
constexpr std::array<ImU32, timing::own_stage_count> stage_colours{
    IM_COL32(190, 198, 212, 255), IM_COL32(52, 112, 224, 255), IM_COL32(255, 184, 72, 255), IM_COL32(158, 84, 178, 255),
    IM_COL32(132, 214, 240, 255)};

struct Chart {
    std::span<const char* const> names;
    std::span<const double> (*stages)(const TimingSample&);
    double goal;
};

constexpr Chart cpu_chart{
    std::span(timing::cpu_stage_names).first(timing::own_stage_count),
    [](const TimingSample& sample) { return std::span(sample.mean.cpu.data(), timing::own_stage_count); },
    timing::cpu_budget};
constexpr Chart gpu_chart{timing::gpu_stage_names,
                          [](const TimingSample& sample) { return std::span<const double>(sample.mean.gpu); },
                          timing::gpu_budget};

void write(ImVec2 corner, ImGuiCol colour, const char* text, float from_right = 0) {
    corner.x -= from_right * ImGui::CalcTextSize(text).x;
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(colour), text);
}

void draw_legend(const Chart& chart, const TimingSample& latest, const ImVec2& foot) {
    for (std::size_t stage = 0; stage < chart.names.size(); ++stage) {
        const float top = foot.y - line_height * static_cast<float>(stage + 1);
        ImGui::GetWindowDrawList()->AddRectFilled({foot.x, top + 4}, {foot.x + 9, top + 13}, stage_colours[stage]);
        write({foot.x + 13, top}, ImGuiCol_TextDisabled, chart.names[stage]);
        const double ms = chart.stages(latest)[stage] * 1e3;
        write({foot.x + legend_width - 6, top}, ImGuiCol_Text, ui::ShortText("{:.{}f}", ms, ms < 10 ? 2 : 0).c_str(),
              1);
    }
}

/// The tallest tenth are left out and cut off, so that loading a scene does not flatten the rest.
double tallest_without_spikes(const Chart& chart, std::span<const TimingSample> history) {
    std::array<double, Timings::history_length> totals{};
    std::ranges::transform(history, totals.begin(), [&](const TimingSample& sample) {
        const std::span<const double> stages = chart.stages(sample);
        return std::accumulate(stages.begin(), stages.end(), 0.0);
    });
    std::ranges::sort(totals, std::greater());
    return totals[(history.size() + 8) / 10];
}

void draw_stacks(const Chart& chart, std::span<const TimingSample> history, const ImVec2& low, const ImVec2& high) {
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const double tallest = std::max(chart.goal, tallest_without_spikes(chart, history));
    // The scale doubles as it must, and leaves room above the goal for its name.
    const double top = 1.25 * chart.goal * std::exp2(std::max(std::ceil(std::log2(tallest / chart.goal / 1.25)), 0.0));
    const auto height_of = [&](double seconds) {
        return std::round(high.y - (high.y - low.y) * static_cast<float>(std::min(seconds / top, 1.0)));
    };
    pen.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
    const float step = (high.x - low.x) / Timings::history_length;
    float x = high.x - step * static_cast<float>(history.size());
    for (const TimingSample& sample : history) {
        double below = 0;
        for (std::size_t stage = 0; stage < chart.names.size(); ++stage) {
            const double above = below + chart.stages(sample)[stage];
            pen.AddRectFilled({x, height_of(above)}, {x + step, height_of(below)}, stage_colours[stage]);
            below = above;
        }
        x += step;
    }
    const float goal = height_of(chart.goal);
    const ui::ShortText name("{:g} ms", chart.goal * 1e3);
    pen.AddRectFilled({low.x, goal - line_height}, {low.x + ImGui::CalcTextSize(name.c_str()).x + 8, goal},
                      ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
    pen.AddRectFilled({low.x, goal - 1}, {high.x, goal}, ImGui::GetColorU32(ImGuiCol_Text));
    write({low.x + 4, goal - line_height - 1}, ImGuiCol_Text, name.c_str());
}

void draw_chart(const Chart& chart, const Timings& timings, const char* title, const char* note, const ImVec2& corner,
                const ImVec2& size) {
    const float foot = corner.y + size.y - line_height - 3;
    write(corner, ImGuiCol_Text, title);
    write({corner.x, foot + 3}, ImGuiCol_TextDisabled, note);
    draw_stacks(chart, timings.history(), {corner.x, corner.y + line_height + 4},
                {corner.x + size.x - legend_width - 6, foot});
    draw_legend(chart, timings.latest(), {corner.x + size.x - legend_width, foot});
}

} // namespace

void Timings::add(const timing::FrameCost& cost) {
    constexpr double sample_s = 0.25;
    const auto blend_in = [&](auto& means, const auto& times) {
        for (std::size_t stage = 0; stage < means.size(); ++stage) {
            means[stage] += (times[stage] - means[stage]) / frames_;
        }
    };
    ++frames_;
    blend_in(sum_.mean.cpu, cost.cpu);
    blend_in(sum_.mean.gpu, cost.gpu);
    sum_.worst_own = std::max(sum_.worst_own, cost.own());
    sum_.frame = std::accumulate(cost.cpu.begin(), cost.cpu.end(), sum_.frame);
    if (sum_.frame >= sample_s) {
        if (history_.size() == history_length) {
            history_.erase(history_.begin());
        }
        sum_.frame /= std::exchange(frames_, 0);
        history_.push_back(std::exchange(sum_, {}));
    }
}

void lay_out_timing_plot(const Timings& timings) {
    constexpr float gap = 10;
    const TimingSample now = timings.latest();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - gap) / 2, ImGui::GetContentRegionAvail().y};
    ImGui::PushFont(&ui::font_of(ui::TextSize::small));
    draw_chart(
        cpu_chart, timings,
        ui::ShortText("Our CPU work: {:.2f} ms, at worst {:.2f}", now.mean.own() * 1e3, now.worst_own * 1e3).c_str(),
        ui::ShortText("Besides: Vulkan {:.2f} ms, OpenXR {:.2f} ms", now.mean.of(timing::CpuStage::driver) * 1e3,
                      now.mean.of(timing::CpuStage::runtime) * 1e3)
            .c_str(),
        corner, size);
    draw_chart(gpu_chart, timings, ui::ShortText("GPU: {:.2f} ms", now.mean.on_gpu() * 1e3).c_str(),
               ui::ShortText("A frame every {:.1f} ms", now.frame * 1e3).c_str(), {corner.x + size.x + gap, corner.y},
               size);
    ImGui::PopFont();
}

} // namespace marionette::sandbox
