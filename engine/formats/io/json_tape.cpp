#include "engine/formats/io/json_tape.hpp"

#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/json_lines.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <unordered_map>

namespace marionette::formats {
namespace {

constexpr std::size_t max_file_depth = 64; // A document's own nesting is under ten deep.
constexpr int number_overflow = 406;       // nlohmann's id for that error.

/// Receives the events of nlohmann's SAX parser.
class TapeRecorder {
public:
    using Kind = JsonTape::Kind;

    explicit TapeRecorder(std::string file, std::size_t max_depth = max_file_depth)
        : file_(std::move(file)), max_depth_(max_depth) {}

    JsonTape tape;
    std::size_t error_at = 0; ///< The byte at which the syntax went wrong, counted from 1.

    bool null() { return add(Kind::null, 0); }
    bool boolean(bool value) { return add(Kind::flag, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return add(Kind::number, static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add(Kind::number, static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*spelling*/) { return add(Kind::number, value); }
    bool string(const std::string& text) { return add(Kind::text, index_of(text)); }
    bool binary(const Json::binary_t& /*bytes*/) { return null(); }
    bool start_object(std::size_t /*count*/) { return open(Kind::object); }
    bool start_array(std::size_t /*count*/) { return open(Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& text) {
        name_ = index_of(text);
        return true;
    }

    bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& error) {
        if (error.id == number_overflow) {
            throw Failure(fmt::format("{}: a number is too large", file_));
        }
        error_at = byte;
        return false;
    }

private:
    std::uint32_t index_of(const std::string& text) {
        if (const auto known = index_by_text_.find(text); known != index_by_text_.end()) {
            return known->second;
        }
        const auto index = static_cast<std::uint32_t>(tape.texts.size());
        index_by_text_.emplace(tape.texts.emplace_back(text), index);
        return index;
    }

    bool add(Kind kind, double value) {
        if (!open_.empty()) {
            ++open_.back()->value;
        }
        tape.nodes.push_back(JsonTape::Node{value, ++count_, name_, kind});
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() == max_depth_) {
            throw Failure(fmt::format("{}: its JSON is nested deeper than the limit of {}", file_, max_depth_));
        }
        add(kind, 0);
        open_.push_back(&tape.nodes.back());
        return true;
    }

    bool close() {
        open_.back()->after = count_;
        open_.pop_back();
        return true;
    }

    std::string file_;
    std::size_t max_depth_;
    std::unordered_map<std::string_view, std::uint32_t> index_by_text_;
    std::vector<JsonTape::Node*> open_;
    std::uint32_t count_ = 0;
    std::uint32_t name_ = 0;
};

template <typename Input>
bool record(Input&& input, TapeRecorder& recorder) {
    return Json::sax_parse(std::forward<Input>(input), &recorder, Json::input_format_t::json, /*strict=*/true,
                           /*ignore_comments=*/true);
}

/// For a file that was edited by hand: any encoding, loose spellings, and errors with hints.
JsonTape read_leniently(const std::filesystem::path& path) {
    const std::string text = as_strict_json(read_text_file(path).or_throw());
    TapeRecorder recorder(path.string());
    if (!record(text, recorder)) {
        throw json_syntax_error(text, path.string(), recorder.error_at);
    }
    return std::move(recorder.tape);
}

std::size_t line_of_byte(const std::filesystem::path& path, std::size_t byte) {
    std::ifstream file(path, std::ios::binary);
    std::size_t line = 1;
    for (std::istreambuf_iterator<char> at(file), end; byte > 1 && at != end; --byte, ++at) {
        line += *at == '\n' ? 1 : 0;
    }
    return line;
}

} // namespace

JsonTape parse_json_tape(std::string_view json, std::size_t max_depth) {
    TapeRecorder recorder("the text", max_depth);
    if (!record(std::string(json), recorder)) {
        throw Failure("the text is not valid JSON");
    }
    return std::move(recorder.tape);
}

JsonTape read_json_tape(const std::filesystem::path& path) {
    const std::uintmax_t size = checked_file_size(path);
    std::size_t error_at = 0;
    {
        TapeRecorder recorder(path.string());
        if (std::ifstream file(path, std::ios::binary); record(file, recorder)) {
            return std::move(recorder.tape);
        }
        error_at = recorder.error_at;
    }
    if (size < max_text_file_size / 2) {
        return read_leniently(path);
    }
    throw Failure(fmt::format("{}:{}: {}", path.string(), line_of_byte(path, error_at),
                              error_at > size
                                  ? "the file ends before its JSON does"
                                  : "this is not valid JSON; a file this large must be strict JSON, in UTF-8"));
}

} // namespace marionette::formats
