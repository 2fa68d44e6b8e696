#include "engine/formats/readers.hpp"

#include "engine/formats/bvh/added_positions.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/paths.hpp"
#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace marionette::formats {
namespace {

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// Appends a line that has nothing but plain numbers, as nearly all do. Otherwise appends nothing, and gives false.
bool append_plain_numbers(std::string_view line, std::vector<float>& values) {
    const std::size_t before = values.size();
    const char* const end = line.data() + line.size();
    for (const char* at = line.data(); at != end;) {
        if (is_blank(*at)) {
            ++at;
            continue;
        }
        float number = 0;
        const auto parsed = std::from_chars(at, end, number);
        at = parsed.ptr;
        if (parsed.ec != std::errc() || !std::isfinite(number) || (at != end && !is_blank(*at))) {
            values.resize(before);
            return false;
        }
        values.push_back(number);
    }
    return true;
}

/// Tells whether a file stops inside its very last number. Many whole files lack the last line ending, so the sign is
/// that this number alone has fewer decimals than its neighbour and the rest of its column.
class LastNumberWatch {
public:
    void see_row(std::string_view row, bool has_ending) {
        const bool is_open = !has_ending && !is_blank(row.back());
        const std::size_t decimals = take_last_decimals(row);
        if (is_open) {
            is_cut_ = usual_ && *usual_ >= fewest && decimals < *usual_ && take_last_decimals(row) == *usual_;
        }
        usual_ = usual_.value_or(decimals) == decimals ? decimals : 0;
    }

    [[nodiscard]] bool is_cut() const { return is_cut_; }

private:
    static constexpr std::size_t fewest = 2; ///< With fewer decimals, the numbers may have been typed.

    static std::size_t take_last_decimals(std::string_view& row) {
        row = row.substr(0, row.find_last_not_of(" \t") + 1);
        const std::string_view word = row.substr(row.find_last_of(" \t") + 1);
        row.remove_suffix(word.size());
        const std::size_t point = word.find('.');
        return point == word.npos ? 0 : word.size() - point - 1;
    }

    std::optional<std::size_t> usual_; ///< In the last column so far; zero if they vary.
    bool is_cut_ = false;
};

/// Its functions throw a Failure.
class BvhReader {
public:
    explicit BvhReader(LineReader lines) : lines_(std::move(lines)) {}

    Model read(std::uintmax_t file_size) {
        const bool has_motion = read_hierarchy();
        Model model{Skeleton(std::move(joints_))};
        ik::add_tips(model.skeleton, tips_);
        if (has_motion) {
            read_motion(file_size, model.warnings);
        } else {
            model.warnings.push_back(lines_.error("the file ends with no MOTION, so there is no clip").message);
        }
        if (positions_add_to_offsets(frames_, model.skeleton)) {
            add_offsets_to_positions(frames_, model.skeleton);
            model.warnings.push_back(fmt::format(
                "{}: the positions are taken as added to the offsets, as MakeHuman writes them; in place of "
                "the offsets, they would collapse the bones",
                lines_.name()));
        }
        if (frames_.rows() > 0) {
            model.clips.push_back({.end = static_cast<double>(frames_.rows() - 1) * frames_.interval});
            model.clips[0].frames = std::move(frames_);
        }
        return model;
    }

private:
    struct Block {
        bool is_tip;
        int index; ///< Of `tips_` or `joints_`.
        bool has_channels = false;
    };

    [[noreturn]] void fail(std::string_view cause) const { throw Failure(lines_.error(cause).message); }

    bool next_line() {
        std::optional<std::string> line = lines_.next().or_throw();
        line_ = line ? std::move(*line) : std::string();
        words_ = Words(line_, {});
        return line.has_value();
    }

    /// Empty at the end of the file. The view is valid until the next line is read.
    std::string_view next_word() {
        std::string_view word = words_.next();
        while (word.empty() && next_line()) {
            word = words_.next();
        }
        return word;
    }

    std::string_view next_word_of_name() {
        const std::string_view word = words_.next_in_name();
        return word.empty() ? next_word() : word;
    }

    /// The next word, where colons count as spaces.
    std::string_view next_motion_word() {
        while (after_colon_.find_first_not_of(':') == std::string_view::npos) {
            after_colon_ = next_word();
            if (after_colon_.empty()) {
                return {};
            }
        }
        after_colon_.remove_prefix(after_colon_.find_first_not_of(':'));
        const std::string_view word = after_colon_.substr(0, after_colon_.find(':'));
        after_colon_.remove_prefix(word.size());
        return word;
    }

    [[nodiscard]] double number(std::string_view word, std::string_view what) const {
        if (word.empty()) {
            fail(fmt::format("{}: the file ends where a number should be", what));
        }
        const Result<double> value = parse_number(word);
        if (!value) {
            fail(fmt::format("{}: {}", what, value.error().message));
        }
        return *value;
    }

    /// True if MOTION follows it.
    bool read_hierarchy() {
        std::string keyword;
        for (std::string_view word = next_word(); !word.empty(); word = next_word()) {
            keyword = lower_case(word);
            if (keyword == "motion") {
                break;
            }
            if (keyword == "root" || keyword == "joint" || keyword == "end" || keyword == "endsite") {
                open_block(keyword.starts_with("end"));
            } else if (keyword == "}" || keyword == "offset" || keyword == "channels") {
                read_in_block(keyword);
            } else if (keyword != "hierarchy") {
                fail(fmt::format("unknown word {}; expected {}", quote(word),
                                 joints_.empty() ? "HIERARCHY and ROOT, with which a BVH file starts"
                                                 : "JOINT, End Site, OFFSET, CHANNELS, } or MOTION"));
            }
        }
        if (!open_.empty()) {
            const Block& block = open_.back();
            fail(fmt::format("{} inside the joint {}; a }} is missing",
                             keyword == "motion" ? "MOTION starts" : "the file ends",
                             quote(joints_[block.is_tip ? tips_[block.index].parent : block.index].name)));
        }
        if (joints_.empty()) {
            fail("the file has no joints; a BVH file starts with HIERARCHY and ROOT");
        }
        return keyword == "motion";
    }

    void open_block(bool is_tip) {
        if (joints_.size() + tips_.size() == max_joints) {
            fail(fmt::format("there are more joints than the limit of {}", max_joints));
        }
        if (open_.empty() ? is_tip : open_.back().is_tip) {
            fail(open_.empty() ? "this End Site is outside every joint"
                               : "an End Site cannot hold a joint; is a } missing?");
        }
        std::string name;
        for (std::string_view word = next_word(); word != "{"; word = next_word_of_name()) {
            if (word.empty() || word == "}" || (!name.empty() && lower_case(word) == "offset" && starts_line(word))) {
                fail(fmt::format("a {{ is missing after {}", is_tip ? "End Site" : "the joint " + quote(name)));
            }
            name.append(name.empty() ? "" : " ").append(word);
        }
        const int parent = open_.empty() ? no_joint : open_.back().index;
        const JointKind kind = is_tip ? JointKind::fixed : open_.empty() ? JointKind::free : JointKind::ball;
        std::vector<Joint>& list = is_tip ? tips_ : joints_;
        open_.push_back({is_tip, static_cast<int>(list.size())});
        list.push_back({.name = std::string(unquoted(name)), .parent = parent, .kind = kind});
    }

    [[nodiscard]] bool starts_line(std::string_view word) const {
        return std::all_of(line_.data(), word.data(), is_blank);
    }

    void read_in_block(std::string_view keyword) {
        if (open_.empty()) {
            fail(keyword == "}" ? "this } closes no joint" : "this is outside every joint; is there a } too many?");
        }
        Block& block = open_.back();
        if (keyword == "}") {
            open_.pop_back();
        } else if (keyword == "channels") {
            read_channels(block);
        } else {
            for (int axis = 0; axis < 3; ++axis) {
                (block.is_tip ? tips_ : joints_)[block.index].origin.position[axis] = number(next_word(), "OFFSET");
            }
        }
    }

    void read_channels(Block& block) {
        constexpr int most = 9;
        const double count = number(next_word(), "CHANNELS");
        if (count < 0 || count > most || count != std::floor(count)) {
            fail(fmt::format("CHANNELS takes a count from 0 to {}, not {}", most, count));
        }
        if (block.has_channels || (block.is_tip && count > 0)) {
            fail(block.is_tip ? "an End Site cannot have channels" : "this joint has CHANNELS already");
        }
        block.has_channels = true;
        constexpr std::array<std::string_view, 3> kinds{"position", "rotation", "scale"};
        for (int index = 0; index < static_cast<int>(count); ++index) {
            const std::string_view word = next_word();
            const std::string name = lower_case(word);
            const auto* const kind = name.empty() ? kinds.end() : std::find(kinds.begin(), kinds.end(), name.substr(1));
            if (kind == kinds.end() || name[0] < 'x' || name[0] > 'z') {
                fail(fmt::format("channel {} of {} should be a name such as Xposition or Zrotation, but {}", index + 1,
                                 count, word.empty() ? "the file ends" : "is " + quote(word)));
            }
            frames_.channels.push_back({block.index, static_cast<Property>(kind - kinds.begin()), name[0] - 'x'});
        }
    }

    void expect(std::string_view label, std::string_view line) {
        if (const std::string_view word = next_motion_word(); lower_case(word) != label) {
            fail(fmt::format("expected \"{}\", but {}", line, word.empty() ? "the file ends" : "found " + quote(word)));
        }
    }

    void read_motion(std::uintmax_t file_size, std::vector<std::string>& warnings) {
        expect("frames", "Frames: COUNT");
        const double claimed = number(next_motion_word(), "Frames");
        const std::string place = lines_.error("").message;
        expect("frame", "Frame Time: SECONDS");
        expect("time", "Frame Time: SECONDS");
        frames_.interval = number(next_motion_word(), "Frame Time");
        if (frames_.interval <= 0 && claimed > 1) {
            fail(fmt::format("Frame Time must be above zero, not {}", frames_.interval));
        }
        frames_.interval = frames_.interval > 0 ? frames_.interval : 1;
        const std::size_t width = frames_.channels.size();
        // Trust the frame count only if the file is large enough for it: a number takes two bytes or more.
        if (const double wanted = claimed * static_cast<double>(width);
            wanted > 0 && 2 * wanted <= static_cast<double>(file_size)) {
            frames_.values.reserve(static_cast<std::size_t>(wanted));
        }
        const std::string first_short_row = read_rows();
        if (last_number_.is_cut()) {
            frames_.values.pop_back();
        }
        const bool cut_short = width > 0 && frames_.values.size() % width != 0;
        if (width > 0 && (static_cast<double>(frames_.rows()) != claimed || cut_short)) {
            if (!first_short_row.empty()) {
                throw Failure(first_short_row);
            }
            warnings.push_back(fmt::format("{}Frames says {}, but there are {} whole rows{}", place, claimed,
                                           frames_.rows(), cut_short ? " and part of one" : ""));
        }
        frames_.values.resize(frames_.rows() * width);
        std::vector<float> units;
        units.reserve(width);
        for (const Channel& channel : frames_.channels) {
            units.push_back(channel.property == Property::orientation ? radians_per_degree : 1);
        }
        for (std::size_t first = 0; first < frames_.values.size(); first += width) {
            std::transform(units.begin(), units.end(), &frames_.values[first], &frames_.values[first],
                           std::multiplies());
        }
    }

    /// A row may span several lines. If one does, returns the error to report should the rows not add up.
    std::string read_rows() {
        std::vector<float>& values = frames_.values;
        const std::size_t width = frames_.channels.size();
        std::string short_line;
        std::string first_short_row;
        append_words();
        while (next_line()) {
            const std::size_t before = values.size();
            if (!append_plain_numbers(line_, values)) {
                append_words();
            }
            const std::size_t count = values.size() - before;
            if (count == 0) {
                continue;
            }
            last_number_.see_row(line_, lines_.line_has_ending());
            const auto fault = [&] {
                return fmt::format("this row has {} numbers, but there are {} channels", count, width);
            };
            if (width == 0 || (before % width == 0 && count > width && count % width != 0)) {
                fail(fault());
            }
            if (before % width != 0 && !short_line.empty()) {
                first_short_row = first_short_row.empty() ? short_line : first_short_row;
                if (before % width + count > width) {
                    throw Failure(short_line);
                }
            } else if (count < width) {
                short_line = lines_.error(fault()).message;
            }
        }
        return first_short_row;
    }

    void append_words() {
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            if (word == "-" && line_.ends_with('-')) { // Cut off after a sign, which leaves the row short.
                break;
            }
            frames_.values.push_back(static_cast<float>(number(word, "MOTION")));
            if (!std::isfinite(frames_.values.back())) {
                fail(fmt::format("MOTION: {} is out of range", quote(word)));
            }
        }
    }

    LineReader lines_;
    std::string line_;
    Words words_{{}, {}};
    std::string_view after_colon_;
    std::vector<Joint> joints_;
    std::vector<Joint> tips_;
    std::vector<Block> open_;
    FrameTable frames_;
    LastNumberWatch last_number_;
};

} // namespace

Result<Model> read_bvh(const std::filesystem::path& path) try {
    Model model = BvhReader(LineReader::open(path, max_bvh_size).or_throw()).read(platform::size_of(path).value_or(0));
    for (Clip& clip : model.clips) {
        clip.name = path.stem().string();
    }
    return model;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
