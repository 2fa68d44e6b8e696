#include "engine/formats/take/take_reader.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/lookup.hpp"
#include "engine/formats/take/take_from_clip.hpp"
#include "engine/formats/take/take_line.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace marionette::formats {
namespace {

Take read_clip_as_take(const std::filesystem::path& path, std::span<const std::string> bones) {
    Model model = load_model(path, {.shapes = false}).or_throw();
    value_or_throw(name_bones(model, bones), path.string());
    Take take = value_or_throw(model.clips.empty() ? Error{"the file has no frames"}
                                                   : take_from_clip(model, model.clips.front()),
                               path.string());
    for (const std::string& cause : take.warnings) {
        model.warnings.push_back(fmt::format("{}: {}", path.string(), cause));
    }
    take.warnings = std::move(model.warnings);
    return take;
}

} // namespace

bool is_clip_file(const std::filesystem::path& path) {
    const std::string ending = lower_case(path.extension().string());
    return ending == ".bvh" || ending == ".vrma";
}

TakeReader::TakeReader(const std::filesystem::path& path, std::size_t most_lines)
    : lines_(LineReader::open(path).or_throw()), most_lines_(most_lines) {}

bool TakeReader::read_lines(std::size_t count, Take& take) {
    for (Json line; count > 0 && read_object(line, take);) {
        try {
            line = with_lower_case_keys(line).or_throw();
            if (std::exchange(is_at_start_, false) && is_header(line)) {
                read_header(line, take);
            } else if (++moments_ > most_lines_) {
                throw Failure(fmt::format("the take has more than the limit of {} lines", most_lines_));
            } else {
                read_moment(line, lines_, take);
                --count;
            }
        } catch (const Failure& failure) {
            throw Failure(lines_.error(failure.what()).message);
        }
    }
    if (moments_ == 0) {
        throw Failure(fmt::format(R"({}: the take is empty; it needs a line such as {{"t": 1.0}})", lines_.name()));
    }
    return count == 0;
}

bool TakeReader::read_object(Json& line, Take& take) {
    const Result<bool> more = read_json_line(lines_, line);
    if (more) {
        return *more;
    }
    std::string warning =
        lines_.error(fmt::format("the last line is cut short, so the take ends before it, at {} s", take.duration))
            .message;
    if (moments_ == 0 || !is_torn_end(more.error(), take)) {
        throw Failure(more.error().message);
    }
    take.warnings.push_back(std::move(warning));
    return false;
}

/// Whether the writer was stopped in the middle of the line that gave `error`, as by a full disk or a power cut.
bool TakeReader::is_torn_end(const Error& error, const Take& take) {
    if (!error.message.ends_with(unfinished_line)) {
        return lines_.ends_in_zeros();
    }
    if (!lines_.line_has_ending()) {
        return true;
    }
    // In a typed take, this is a forgotten brace. In a recording, it is a torn line to which an editor gave an ending.
    Json next;
    const Result<bool> more = take.recording ? read_json_line(lines_, next) : true;
    return more && !*more;
}

Result<Take> read_take(const std::filesystem::path& path, const std::optional<protocol::TrackerRoles>& trackers,
                       std::span<const std::string> bones) try {
    if (is_clip_file(path)) {
        Take take = read_clip_as_take(path, bones);
        take.keep_trackers(trackers.value_or(protocol::TrackerRoles()));
        return take;
    }
    Take take;
    TakeReader(path).read_lines(max_take_lines + 1, take);
    take.keep_trackers(trackers.value_or(protocol::TrackerRoles().set()));
    return take;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
