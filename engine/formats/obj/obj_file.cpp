// tinyobjloader is not used here: it reads a bad number as zero, drops a face with a bad index, and counts a face's
// corners in one byte.
#include "engine/formats/obj/obj_file.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/obj/statements.hpp"
#include "engine/formats/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace marionette::formats {
namespace {

std::optional<int> whole_number_in(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    int number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

class ObjReader {
public:
    explicit ObjReader(const std::filesystem::path& path) : statements_(path, Statements::Format::obj) {}

    ObjFile read() {
        while (statements_.next()) {
            read_statement(statements_.keyword());
        }
        if (file_.groups.empty()) {
            throw Failure(fmt::format("{}: there are no faces; is it an OBJ mesh?", statements_.lines().name()));
        }
        if (const std::string sign = sign_of_a_cut(); !sign.empty()) {
            warn(sign + "; is the file cut short?");
        }
        return std::move(file_);
    }

private:
    void warn(std::string_view cause) { file_.warnings.push_back(statements_.lines().error(cause).message); }

    void read_statement(std::string_view keyword) {
        if (keyword == "v") {
            file_.positions.push_back(take_vector());
            read_vertex_colour();
            is_used_.push_back(false);
            ++trailing_vertices_;
        } else if (keyword == "vn") {
            file_.normals.push_back(take_vector());
        } else if (keyword == "vt") {
            const float u = statements_.take_number("a number is needed here");
            file_.uvs.emplace_back(u, statements_.rest().empty() ? 0 : statements_.take_number({}));
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "o" || keyword == "g") {
            if (!statements_.rest().empty()) {
                next_group_ = statements_.rest();
            }
        } else if (keyword == "usemtl") {
            file_.materials.emplace_back(statements_.rest());
        } else if (keyword == "mtllib") {
            file_.libraries.emplace_back(statements_.rest());
        } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
            if (keyword == "surf" && !std::exchange(has_surfaces_, true)) {
                warn("free-form surfaces are left out; export them as polygons");
            }
            has_other_elements_ = true;
        } else if (constexpr std::string_view label = "# Faces: "; statements_.comment().starts_with(label)) {
            claimed_faces_ = whole_number_in(statements_.comment().substr(label.size())).value_or(0);
        }
    }

    glm::vec3 take_vector() {
        glm::vec3 vector(0);
        for (int axis = 0; axis < 3; ++axis) {
            vector[axis] = statements_.take_number("three numbers are needed here");
        }
        return vector;
    }

    /// Three more numbers are a colour. One is a weight, which only free-form surfaces use.
    void read_vertex_colour() {
        glm::vec3 colour(0);
        for (int channel = 0; channel < 3; ++channel) {
            if (statements_.rest().empty()) {
                return;
            }
            const Result<double> number = parse_number(statements_.take_word());
            if (!number) {
                return;
            }
            colour[channel] = static_cast<float>(std::clamp(*number, 0.0, 255.0));
        }
        file_.colours.resize(file_.positions.size(), glm::vec3(-1));
        file_.colours.back() = colour;
    }

    /// A negative index counts back from the last so far.
    [[nodiscard]] int index_in(std::string_view word, std::string_view kind, std::size_t size) const {
        const auto count = static_cast<int>(size);
        const int index = whole_number_in(word).value_or(0);
        if (index == 0 || index < -count || index > count) {
            statements_.fail(fmt::format("there is no {} '{}': {} come before this face, counted from 1", kind,
                                         shortened(word), count));
        }
        return index > 0 ? index - 1 : count + index;
    }

    [[nodiscard]] ObjCorner corner_in(std::string_view word) const {
        const std::size_t first_slash = word.find('/');
        const std::size_t last_slash = word.rfind('/');
        ObjCorner corner{index_in(word.substr(0, first_slash), "vertex", file_.positions.size())};
        if (last_slash != first_slash) {
            corner.normal = index_in(word.substr(last_slash + 1), "normal", file_.normals.size());
        }
        // Some programs give texture indices and no coordinates.
        if (first_slash != word.npos && !file_.uvs.empty()) {
            const std::string_view uv = word.substr(first_slash + 1, last_slash - first_slash - 1);
            corner.uv = uv.empty() ? -1 : index_in(uv, "texture coordinate", file_.uvs.size());
        }
        return corner;
    }

    void read_face() {
        face_.clear();
        places_.clear();
        for (std::string_view word = statements_.take_word(); !word.empty(); word = statements_.take_word()) {
            const ObjCorner& corner = face_.emplace_back(corner_in(word));
            places_.push_back(file_.positions[corner.position]);
            is_used_[corner.position] = true;
        }
        if (face_.size() < 3) {
            statements_.fail("a face needs at least three corners");
        }
        std::vector<ObjCorner>& corners = current_run().corners;
        try {
            for (const CornerTriple& triangle : triangulate_polygon(places_)) {
                corners.insert(corners.end(), {face_[triangle[0]], face_[triangle[1]], face_[triangle[2]]});
            }
        } catch (const Failure& fault) {
            statements_.fail(fault.what());
        }
        ++faces_;
        ends_in_a_face_ = !statements_.lines().line_has_ending();
        trailing_vertices_ = 0;
    }

    ObjFaces& current_run() {
        if (next_group_) {
            file_.groups.push_back({std::move(*next_group_)});
            next_group_.reset();
        }
        std::vector<ObjFaces>& runs = file_.groups.back().runs;
        if (const std::size_t material = file_.materials.size() - 1; runs.empty() || runs.back().material != material) {
            runs.push_back({material});
        }
        return runs.back();
    }

    /// OBJ has no end mark, and many a whole file lacks its last line ending, so that alone is no sign.
    [[nodiscard]] std::string sign_of_a_cut() const {
        if (faces_ < claimed_faces_) {
            return fmt::format("a comment says that there are {} faces, but there are {}", claimed_faces_, faces_);
        }
        const bool ends_in_a_line = !statements_.lines().line_has_ending();
        const auto unused = has_other_elements_ ? 0 : std::count(is_used_.begin(), is_used_.end(), false);
        // Faces tend to come in the order of their vertices, but a whole file may have a few loose ones.
        constexpr int many = 8;
        const bool lacks_last_faces = unused >= many && !is_used_.back();
        if (unused > 0 && (trailing_vertices_ > 0 || ends_in_a_line || lacks_last_faces)) {
            return fmt::format("no face uses {} of the {} vertices", unused, is_used_.size());
        }
        const ObjCorner& first = face_.front();
        const ObjCorner& last = face_.back();
        const bool lacks_indices = (first.normal >= 0 && last.normal < 0) || (first.uv >= 0 && last.uv < 0);
        // The programs that count their faces also end every line.
        return ends_in_a_face_ && (lacks_indices || claimed_faces_ > 0) ? "the last face stops inside a corner" : "";
    }

    Statements statements_;
    ObjFile file_;
    std::optional<std::string> next_group_ = ""; ///< A group starts with its first face.
    std::vector<ObjCorner> face_;
    std::vector<glm::vec3> places_; ///< Of `face_`.
    std::vector<bool> is_used_;     ///< For each position, whether a face has it.
    int trailing_vertices_ = 0;     ///< Since the last face.
    int faces_ = 0;
    int claimed_faces_ = 0; ///< By the comment that MeshLab and our writer put at the top.
    bool ends_in_a_face_ = false;
    bool has_surfaces_ = false;
    bool has_other_elements_ = false; ///< Lines, points, curves or surfaces, which use vertices too.
};

} // namespace

ObjFile read_obj_file(const std::filesystem::path& path) {
    return ObjReader(path).read();
}

} // namespace marionette::formats
