#include "app/sandbox/shell/panel.hpp"

#include "app/sandbox/charts.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace marionette::sandbox {
namespace {

using ui::ShortText, ui::write;

constexpr float line_height = ui::small_text;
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

constexpr std::array<Chart, 2> both_charts{cpu_chart, gpu_chart};

/// Where a chart's parts go.
struct Places {
    Places(const Rect& window, std::size_t chart) {
        constexpr double gap = 10;
        const Rect area = ui::column(window, chart, both_charts.size(), gap);
        const ImVec2 end = ui::point(area.corner + area.size);
        title = ui::point(area.corner);
        low = {title.x, title.y + line_height + 4};
        high = {end.x - legend_width - 6, end.y - line_height - 3};
        note = {title.x, high.y + 3};
    }

    /// The top left of a stage's line in the legend.
    [[nodiscard]] ImVec2 legend(std::size_t stage) const {
        return {high.x + 6, high.y - line_height * static_cast<float>(stage + 1)};
    }

    ImVec2 title;
    ImVec2 low; ///< The corners of the bars' field.
    ImVec2 high;
    ImVec2 note;
};

void draw_legend_times(ImDrawList& pen, const Chart& chart, const TimingSample& latest, const Places& places) {
    for (std::size_t stage = 0; stage < chart.names.size(); ++stage) {
        const double ms = chart.stages(latest)[stage] * 1e3;
        const ShortText time = ShortText::number("", ms, ms < 10 ? 2 : 0);
        const ImVec2 line = places.legend(stage);
        write(pen, {line.x + legend_width - 6 - ui::width_of(time), line.y}, ImGui::GetColorU32(ImGuiCol_Text), time);
    }
}

/// The tallest tenth are left out and cut off, so that loading a scene does not flatten the rest.
double tallest_without_spikes(const Chart& chart, std::span<const TimingSample> history) {
    std::array<double, Timings::history_length> totals{};
    std::ranges::transform(history, totals.begin(), [&](const TimingSample& sample) {
        const std::span<const double> stages = chart.stages(sample);
        return std::accumulate(stages.begin(), stages.end(), 0.0);
    });
    const std::size_t left_out = (history.size() + 8) / 10;
    std::ranges::nth_element(totals, totals.begin() + static_cast<std::ptrdiff_t>(left_out), std::greater());
    return totals[left_out];
}

void draw_stacks(ImDrawList& pen, const Chart& chart, std::span<const TimingSample> history, const ImVec2& low,
                 const ImVec2& high) {
    // The scale doubles as it must, and leaves room above the goal for its name.
    const double tallest = tallest_without_spikes(chart, history);
    double top = 1.25 * chart.goal;
    while (top < tallest) {
        top *= 2;
    }
    const auto height_of = [&](double seconds) {
        return std::round(high.y - (high.y - low.y) * static_cast<float>(std::min(seconds / top, 1.0)));
    };
    const float step = (high.x - low.x) / Timings::history_length;
    float x = high.x - step * static_cast<float>(history.size());
    for (const TimingSample& sample : history) {
        double sum = 0;
        float below = height_of(0);
        const std::span<const double> stages = chart.stages(sample);
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            sum += stages[stage];
            if (const float above = height_of(sum); above < below) {
                pen.AddRectFilled({x, above}, {x + step, std::exchange(below, above)}, stage_colours[stage]);
            }
        }
        x += step;
    }
    const float goal = height_of(chart.goal);
    const ShortText name = ShortText::number("", chart.goal * 1e3, chart.goal < 1e-3 ? 1 : 0, " ms");
    pen.AddRectFilled({low.x, goal - line_height}, {low.x + ui::width_of(name) + 8, goal},
                      ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
    pen.AddRectFilled({low.x, goal - 1}, {high.x, goal}, ImGui::GetColorU32(ImGuiCol_Text));
    write(pen, {low.x + 4, goal - line_height - 1}, ImGui::GetColorU32(ImGuiCol_Text), name);
}

/// Its title and its note.
std::array<ShortText, 2> captions(std::size_t chart, const TimingSample& now) {
    using timing::CpuStage;
    if (chart > 0) {
        return {ShortText::number("GPU: ", now.mean.on_gpu() * 1e3, 2, " ms"),
                ShortText::number("A frame every ", now.frame * 1e3, 1, " ms")};
    }
    return {ShortText::number("Our CPU work: ", now.mean.own() * 1e3, 2,
                              ShortText::number(" ms, at worst ", now.worst_own * 1e3, 2)),
            ShortText::number("Besides: Vulkan ", now.mean.of(CpuStage::driver) * 1e3, 2,
                              ShortText::number(" ms, OpenXR ", now.mean.of(CpuStage::runtime) * 1e3, 2, " ms"))};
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
        ++samples_;
    }
}

void lay_out_timing_plot() {
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    for (std::size_t chart = 0; chart < both_charts.size(); ++chart) {
        const Places places(ui::free_area(), chart);
        pen.AddRectFilled(places.low, places.high, ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
        for (std::size_t stage = 0; stage < both_charts[chart].names.size(); ++stage) {
            const ImVec2 line = places.legend(stage);
            pen.AddRectFilled({line.x, line.y + 4}, {line.x + 9, line.y + 13}, stage_colours[stage]);
            write(pen, {line.x + 13, line.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                  both_charts[chart].names[stage]);
        }
    }
}

void draw_timing_plot(const Timings& timings, Charts& charts) {
    for (std::size_t chart = 0; chart < both_charts.size(); ++chart) {
        if (ImDrawList* pen = charts.plot(chart, ui::Fingerprint(timings.samples()))) {
            const Places places(charts.area, chart);
            const auto [title, note] = captions(chart, timings.latest());
            write(*pen, places.title, ImGui::GetColorU32(ImGuiCol_Text), title);
            write(*pen, places.note, ImGui::GetColorU32(ImGuiCol_TextDisabled), note);
            draw_stacks(*pen, both_charts[chart], timings.history(), places.low, places.high);
            draw_legend_times(*pen, both_charts[chart], timings.latest(), places);
        }
    }
}

} // namespace marionette::sandbox
