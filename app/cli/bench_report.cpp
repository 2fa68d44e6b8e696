#include "app/cli/bench_report.hpp"

#include "app/sandbox/scenes/crowd/crowd.hpp"
#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace marionette::cli {
namespace {

constexpr double crowd_budget = 2e-3; // Seconds, for the usual crowd.
constexpr double most_crowd_growth = 12;
constexpr double launch_budget = 1;
constexpr double change_budget = 5e-3;
constexpr std::size_t reported_stage_count = timing::own_stage_count + 2; // With the driver and the runtime.

/// In seconds.
struct Spread {
    double median;
    double p99;
};

/// By nearest rank, so each is the time of a real frame.
template <typename Pick>
Spread spread_of(const BenchResult& result, Pick pick) {
    std::vector<double> times;
    times.reserve(result.frames.size());
    for (const timing::FrameCost& cost : result.frames) {
        times.push_back(std::invoke(pick, cost));
    }
    std::sort(times.begin(), times.end());
    const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
    return {percentile(50), percentile(99)};
}

Spread on_cpu(const BenchResult& result, std::size_t stage) {
    return spread_of(result, [&](const timing::FrameCost& cost) { return cost.cpu[stage]; });
}

Spread on_gpu(const BenchResult& result, std::size_t stage) {
    return spread_of(result, [&](const timing::FrameCost& cost) { return cost.gpu[stage]; });
}

std::size_t allocations(const BenchResult& result) {
    std::size_t count = 0;
    for (const timing::FrameCost& cost : result.frames) {
        count += cost.allocations;
    }
    return count;
}

using Row = std::vector<std::string>;

std::string table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    const auto line = [&](const Row& row, char filler) {
        std::string text;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string cell = column < row.size() ? row[column] : "";
            const std::string padding(widths[column] - cell.size(), filler);
            text += fmt::format("| {} ", column == 0 ? cell + padding : padding + cell);
        }
        return text + "|\n";
    };
    std::string text = line(rows.front(), ' ') + line({}, '-');
    std::for_each(rows.begin() + 1, rows.end(), [&](const Row& row) { text += line(row, ' '); });
    return text;
}

std::string microseconds(const Spread& spread) {
    return fmt::format("{:.0f} / {:.0f}", spread.median * 1e6, spread.p99 * 1e6);
}

std::string milliseconds(const Spread& spread) {
    return fmt::format("{:.2f} / {:.2f}", spread.median * 1e3, spread.p99 * 1e3);
}

std::string cpu_table(const BenchReport& report) {
    std::vector<Row> rows{{"Scene", "Frames"}};
    rows[0].insert(rows[0].end(), timing::cpu_stage_names.begin(),
                   timing::cpu_stage_names.begin() + reported_stage_count);
    constexpr std::ptrdiff_t total_column = 2 + timing::own_stage_count;
    rows[0].insert(rows[0].begin() + total_column, "all ours");
    for (const BenchResult& result : report.results) {
        Row& row = rows.emplace_back(Row{result.name, std::to_string(result.frames.size())});
        for (std::size_t stage = 0; stage < reported_stage_count; ++stage) {
            row.push_back(microseconds(on_cpu(result, stage)));
        }
        row.insert(row.begin() + total_column, microseconds(spread_of(result, &timing::FrameCost::own)));
    }
    return table(rows);
}

std::string gpu_table(const BenchReport& report) {
    std::vector<Row> rows{{"Scene"}};
    rows[0].insert(rows[0].end(), timing::gpu_stage_names.begin(), timing::gpu_stage_names.end());
    rows[0].emplace_back("all");
    for (const BenchResult& result : report.results) {
        Row& row = rows.emplace_back(Row{result.name});
        for (std::size_t stage = 0; stage < timing::gpu_stage_names.size(); ++stage) {
            row.push_back(milliseconds(on_gpu(result, stage)));
        }
        row.push_back(milliseconds(spread_of(result, &timing::FrameCost::on_gpu)));
    }
    return table(rows);
}

bool has_gpu_goal(const BenchMachine& machine) {
    return !machine.software && machine.eye_size == headset_eye_size;
}

std::string goal_table(const BenchReport& report) {
    std::vector<Row> rows{{"Figure", "Measured", "Goal", "Of the goal"}};
    const auto add = [&](const std::string& name, double measured, double goal, double per_unit, const char* unit) {
        rows.push_back({name, fmt::format("{:.2f} {}", measured * per_unit, unit),
                        fmt::format("{:g} {}", goal * per_unit, unit), fmt::format("{:.2f}", measured / goal)});
    };
    std::optional<double> usual;
    std::size_t allocated = 0;
    for (const BenchResult& result : report.results) {
        const Spread own = spread_of(result, &timing::FrameCost::own);
        allocated += allocations(result);
        if (!result.crowd) {
            add(result.name + ": our CPU work, 99th percentile", own.p99, timing::cpu_budget, 1e3, "ms");
        } else if (result.crowd == sandbox::crowd::usual_size) {
            usual = own.median;
            add(result.name + ": our CPU work, 99th percentile", own.p99, crowd_budget, 1e3, "ms");
        } else if (result.crowd == sandbox::crowd::largest_size && usual) {
            add(fmt::format("{}: its median over that of {}", result.name, sandbox::crowd::usual_size),
                own.median / *usual, most_crowd_growth, 1, "times");
        }
    }
    for (const BenchResult& result : report.results) {
        if (has_gpu_goal(report.machine) && !result.crowd) {
            add(result.name + ": GPU, median", spread_of(result, &timing::FrameCost::on_gpu).median, timing::gpu_budget,
                1e3, "ms");
        }
    }
    rows.push_back({"Allocations in all steady frames", std::to_string(allocated), "0"});
    add("First frame", report.first_frame, launch_budget, 1, "s");
    add("First frame, with no shader cache", report.first_frame_cold, launch_budget, 1, "s");
    return table(rows);
}

std::string member(std::string_view name, const Spread& spread) {
    return fmt::format(R"("{}": {{"median": {}, "p99": {}}})", name, spread.median, spread.p99);
}

std::string result_json(const BenchResult& result) {
    Row cpu{member("own", spread_of(result, &timing::FrameCost::own))};
    for (std::size_t stage = 0; stage < reported_stage_count; ++stage) {
        cpu.push_back(member(timing::cpu_stage_names[stage], on_cpu(result, stage)));
    }
    Row gpu{member("all", spread_of(result, &timing::FrameCost::on_gpu))};
    for (std::size_t stage = 0; stage < timing::gpu_stage_names.size(); ++stage) {
        gpu.push_back(member(timing::gpu_stage_names[stage], on_gpu(result, stage)));
    }
    return fmt::format(R"({}: {{"frames": {}, "cpu": {{{}}}, "gpu": {{{}}}, "allocations": {}, )"
                       R"("checks": {{"warm_up_allocations": {}, "frames_holding": {}, "sounds": {}, )"
                       R"("widest_miss": {}}}}})",
                       formats::json_string(result.name), result.frames.size(), fmt::join(cpu, ", "),
                       fmt::join(gpu, ", "), allocations(result), result.warm_up_allocations, result.frames_holding,
                       result.sounds, result.widest_miss);
}

/// In seconds, each of its own worst frame.
struct WorstFrames {
    double own = 0;
    double with_driver = 0;
};

WorstFrames worst_frames(const BenchResult& result) {
    WorstFrames worst;
    for (const timing::FrameCost& cost : result.frames) {
        worst.own = std::max(worst.own, cost.own());
        worst.with_driver = std::max(worst.with_driver, cost.own() + cost.of(timing::CpuStage::driver));
    }
    return worst;
}

} // namespace

std::string report_tables(const BenchReport& report) {
    const BenchMachine& machine = report.machine;
    return fmt::format("{}, both eyes at {}x{}, {}x multisampling\n\n"
                       "CPU in microseconds, median / 99th percentile:\n\n{}\n"
                       "GPU in milliseconds{}, median / 99th percentile:\n\n{}\n"
                       "Goals; under 1 meets it:\n\n{}",
                       machine.gpu, machine.eye_size.width, machine.eye_size.height, machine.samples, cpu_table(report),
                       machine.software ? " (a software renderer has no goal)" : "", gpu_table(report),
                       goal_table(report));
}

std::string report_json(const BenchReport& report) {
    Row scenes(report.results.size());
    std::transform(report.results.begin(), report.results.end(), scenes.begin(), result_json);
    const BenchMachine& machine = report.machine;
    return fmt::format(R"({{"gpu": {}, "software": {}, "eye_size": [{}, {}], "samples": {}, "first_frame": {}, )"
                       R"("first_frame_cold": {}, "scenes": {{{}}}}})"
                       "\n",
                       formats::json_string(machine.gpu), machine.software, machine.eye_size.width,
                       machine.eye_size.height, machine.samples, report.first_frame, report.first_frame_cold,
                       fmt::join(scenes, ", "));
}

std::string changes_table(std::span<const BenchResult> changes) {
    std::vector<Row> rows{{"Change to", "Our CPU work", "Of the goal", "With Vulkan's calls"}};
    for (const BenchResult& change : changes) {
        const auto [own, with_driver] = worst_frames(change);
        rows.push_back({change.name, fmt::format("{:.2f}", own * 1e3), fmt::format("{:.2f}", own / change_budget),
                        fmt::format("{:.2f}", with_driver * 1e3)});
    }
    return fmt::format("The worst frame in milliseconds; the goal is {:g}:\n\n{}", change_budget * 1e3, table(rows));
}

std::string changes_json(std::span<const BenchResult> changes) {
    Row members;
    for (const BenchResult& change : changes) {
        const auto [own, with_driver] = worst_frames(change);
        members.push_back(fmt::format(R"({}: {{"frames": {}, "own": {}, "with_driver": {}}})",
                                      formats::json_string(change.name), change.frames.size(), own, with_driver));
    }
    return fmt::format("{{\"changes\": {{{}}}}}\n", fmt::join(members, ", "));
}

} // namespace marionette::cli
