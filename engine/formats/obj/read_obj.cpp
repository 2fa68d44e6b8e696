#include "engine/formats/readers.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_obj_loader.h>

#include <charconv>
#include <cmath>
#include <sstream>

namespace marionette::formats {
namespace {

using Fault = std::optional<std::string>;

std::string_view take_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
}

template <typename Number>
std::optional<Number> number_in(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

/// tinyobjloader reads a bad number as zero and drops a face with a bad index, so statements are checked first.
class StatementChecker {
public:
    Fault check(std::string_view statement) {
        const std::string_view keyword = take_word(statement);
        if (keyword == "v" || keyword == "vn") {
            ++(keyword == "v" ? vertices_ : normals_);
            return check_vector(statement, 3);
        }
        if (keyword == "vt") {
            ++uvs_;
            return check_vector(statement, 1);
        }
        return keyword == "f" ? check_face(statement) : std::nullopt;
    }

private:
    static Fault check_vector(std::string_view words, int count) {
        for (int axis = 0; axis < count; ++axis) {
            const std::string_view word = take_word(words);
            if (word.empty()) {
                return count == 3 ? "three numbers are needed here" : "a number is needed here";
            }
            if (const auto number = number_in<double>(word); !number || !std::isfinite(static_cast<float>(*number))) {
                return fmt::format("'{}' is not a finite number, written like -1.5{}", word,
                                   word.find(',') == word.npos ? "" : "; write a decimal point, not a comma");
            }
        }
        return std::nullopt;
    }

    static Fault check_index(std::string_view word, std::string_view kind, int count) {
        const auto index = number_in<int>(word);
        if (index && *index != 0 && -count <= *index && *index <= count) {
            return std::nullopt;
        }
        return fmt::format("there is no {} '{}': {} come before this face, counted from 1", kind, word, count);
    }

    [[nodiscard]] Fault check_face(std::string_view words) const {
        int corners = 0;
        for (std::string_view corner = take_word(words); !corner.empty(); corner = take_word(words), ++corners) {
            const std::size_t first_slash = corner.find('/');
            const std::size_t last_slash = corner.rfind('/');
            Fault fault = check_index(corner.substr(0, first_slash), "vertex", vertices_);
            if (!fault && last_slash != first_slash) {
                fault = check_index(corner.substr(last_slash + 1), "normal", normals_);
            }
            // Some programs give texture indices and no coordinates.
            if (!fault && first_slash != corner.npos && uvs_ > 0) {
                const std::string_view uv = corner.substr(first_slash + 1, last_slash - first_slash - 1);
                fault = uv.empty() ? std::nullopt : check_index(uv, "texture coordinate", uvs_);
            }
            if (fault) {
                return fault;
            }
        }
        return corners < 3 ? Fault("a face needs at least three corners") : std::nullopt;
    }

    int vertices_ = 0;
    int normals_ = 0;
    int uvs_ = 0;
};

/// The text without comments, and with each statement on one line.
std::string checked_statements(const std::string& text, const std::string& name) {
    StatementChecker checker;
    std::istringstream lines(text + '\n'); // One more, in case the last line is continued.
    std::string statements;
    std::size_t start = 0;
    int line_number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++line_number;
        line.erase(std::min(line.find('#'), line.size()));
        line.erase(line.find_last_not_of(" \t") + 1);
        statements += line;
        const std::size_t keyword_end = statements.find_first_of(" \t", statements.find_first_not_of(" \t", start));
        statements.replace(start, keyword_end - start,
                           lower_case(std::string_view(statements).substr(start, keyword_end - start)));
        if (line.ends_with('\\')) {
            statements.back() = ' ';
            continue;
        }
        if (const Fault fault = checker.check(std::string_view(statements).substr(start))) {
            throw Failure(fmt::format("{}:{}: {}", name, line_number, *fault));
        }
        statements += '\n';
        start = statements.size();
    }
    return statements;
}

/// OBJ indexes positions, normals and UVs separately. Each triple that is used becomes a vertex, in the
/// order of the positions. A missing normal is zero.
Mesh joined(const tinyobj::attrib_t& values, const std::vector<tinyobj::index_t>& corners) {
    using Triple = std::array<int, 3>;
    const auto triple_of = [&](const tinyobj::index_t& corner) {
        return Triple{corner.vertex_index, corner.normal_index, values.texcoords.empty() ? -1 : corner.texcoord_index};
    };
    std::vector<Triple> triples(corners.size());
    std::transform(corners.begin(), corners.end(), triples.begin(), triple_of);
    std::sort(triples.begin(), triples.end());
    triples.erase(std::unique(triples.begin(), triples.end()), triples.end());
    const auto element = [](const std::vector<tinyobj::real_t>& numbers, int index, std::size_t width) {
        glm::vec3 vector(0);
        for (std::size_t axis = 0; index >= 0 && axis < width && (index + 1) * width <= numbers.size(); ++axis) {
            vector[static_cast<int>(axis)] = static_cast<float>(numbers[index * width + axis]);
        }
        return vector;
    };
    const bool has_uvs = std::any_of(triples.begin(), triples.end(), [](const Triple& each) { return each[2] >= 0; });
    Mesh mesh;
    for (const Triple& triple : triples) {
        mesh.positions.push_back(element(values.vertices, triple[0], 3));
        mesh.normals.push_back(element(values.normals, triple[1], 3));
        if (const glm::vec3 uv = element(values.texcoords, triple[2], 2); has_uvs) {
            mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        }
    }
    for (const tinyobj::index_t& corner : corners) {
        const auto found = std::lower_bound(triples.begin(), triples.end(), triple_of(corner));
        mesh.indices.push_back(static_cast<std::uint32_t>(found - triples.begin()));
    }
    return mesh;
}

struct ObjFile {
    tinyobj::attrib_t values;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
};

/// Reads MTL files from beside the OBJ file, in any encoding. One that is missing gives no colours.
class MaterialsBeside : public tinyobj::MaterialReader {
public:
    explicit MaterialsBeside(const std::filesystem::path& obj)
        : folder_(std::filesystem::absolute(obj).parent_path()) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* index_by_name, std::string* warnings, std::string* errors) override {
        std::error_code ignored;
        const bool is_file = std::filesystem::is_regular_file(folder_ / name, ignored);
        const Result<std::string> text =
            is_file ? read_text_file(folder_ / name) : Error{(folder_ / name).string() + ": no such file"};
        if (!text) {
            fault = text.error().message;
            return false;
        }
        std::istringstream stream(*text);
        tinyobj::LoadMtl(index_by_name, materials, &stream, warnings, errors);
        return true;
    }

    std::string fault; ///< Of the last file that could not be read.

private:
    std::filesystem::path folder_;
};

ObjFile load_obj(const std::filesystem::path& path, tinyobj::MaterialReader* material_reader) {
    std::istringstream stream(checked_statements(read_text_file(path).or_throw(), path.string()));
    ObjFile file;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&file.values, &file.shapes, &file.materials, &warnings, &errors, &stream, material_reader)) {
        throw Failure(fmt::format("{}: {}", path.string(), errors.substr(0, errors.find('\n'))));
    }
    std::erase_if(file.shapes, [](const tinyobj::shape_t& shape) { return shape.mesh.indices.empty(); });
    if (file.shapes.empty()) {
        throw Failure(fmt::format("{}: there are no faces; is it an OBJ mesh?", path.string()));
    }
    return file;
}

} // namespace

Result<Mesh> read_obj(const std::filesystem::path& path) try {
    const ObjFile file = load_obj(path, nullptr);
    std::vector<tinyobj::index_t> corners;
    for (const tinyobj::shape_t& shape : file.shapes) {
        corners.insert(corners.end(), shape.mesh.indices.begin(), shape.mesh.indices.end());
    }
    Mesh mesh = joined(file.values, corners);
    ik::finish_normals(mesh);
    return mesh;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

Model read_obj_model(const std::filesystem::path& path) {
    MaterialsBeside material_reader(path);
    const ObjFile file = load_obj(path, &material_reader);
    Model model;
    if (file.materials.empty() && !material_reader.fault.empty()) {
        model.warnings.push_back(material_reader.fault + " (so the mesh is grey)");
    }
    TextureCache cache(model, path);
    for (const tinyobj::shape_t& shape : file.shapes) {
        std::map<int, std::vector<tinyobj::index_t>> corners_by_material;
        for (std::size_t corner = 0; corner < shape.mesh.indices.size(); ++corner) {
            corners_by_material[shape.mesh.material_ids[corner / 3]].push_back(shape.mesh.indices[corner]);
        }
        for (const auto& [material, corners] : corners_by_material) {
            Part part{.mesh = ik::transformed(joined(file.values, corners), glm::dmat4(1)),
                      .colour = ik::neutral_grey,
                      .name = shape.name};
            if (material >= 0) {
                const tinyobj::material_t& paint = file.materials[material];
                part.colour = linear_from_srgb(glm::vec3(glm::make_vec3(paint.diffuse)));
                if (!paint.diffuse_texname.empty() && !part.mesh.uvs.empty()) {
                    part.texture = cache.find(paint.diffuse_texname);
                }
                // Some programs write black where the texture alone gives the colour.
                part.colour = part.texture && part.colour == glm::vec3(0) ? glm::vec3(1) : part.colour;
            }
            if (!part.mesh.indices.empty()) {
                model.parts.push_back(std::move(part));
            }
        }
    }
    return model;
}

} // namespace marionette::formats
