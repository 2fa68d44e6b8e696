#include "engine/formats/vrm/vrm_meta.hpp"

#include "engine/formats/io/json_text.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tiny_gltf.h>

namespace marionette::formats {
namespace {

using tinygltf::Value;
using Texts = std::vector<std::string>;

constexpr std::size_t max_meta_depth = 16;

std::string text_in(const Field& field) {
    return field.is_text() ? field.text() : "";
}

Texts texts_in(const Field& list) {
    Texts texts;
    for (const Field& item : list.children()) {
        if (list.is_list() && item.is_text()) {
            texts.push_back(item.text());
        }
    }
    return texts;
}

/// Its own address for a Creative Commons licence, which 0.x only names.
std::string licence_url(const Field& meta) {
    std::string licence = text_in(meta["licenseName"]);
    if (licence == "CC0") {
        return "https://creativecommons.org/publicdomain/zero/1.0/";
    }
    if (licence.starts_with("CC_")) {
        std::ranges::transform(licence, licence.begin(), [](unsigned char letter) {
            return static_cast<char>(letter == '_' ? '-' : std::tolower(letter));
        });
        return fmt::format("https://creativecommons.org/licenses/{}/4.0/", licence.substr(3));
    }
    return text_in(meta["otherLicenseUrl"]);
}

} // namespace

std::string meta_of_vrm_1(const Field& meta) {
    Texts members;
    for (const Field& field : meta.members()) {
        if (field.is_text() || field.is_flag() || !texts_in(field).empty()) {
            const JsonValue value = field.is_text()   ? JsonValue(field.text())
                                    : field.is_flag() ? JsonValue(field.flag_or(false))
                                                      : JsonValue(texts_in(field));
            members.push_back(json_string(field.name()) + ": " + value.text);
        }
    }
    std::ranges::sort(members);
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string meta_of_vrm_0(const Field& meta) {
    const auto text = [&](const char* name) { return text_in(meta[name]); };
    const auto or_unknown = [](const std::string& given) { return given.empty() ? "unknown" : given; };
    const std::string user = text("allowedUserName");
    const std::string licence = text("licenseName");
    const bool is_open = licence.starts_with("CC");
    JsonObject members{
        {"name", or_unknown(text("title"))},
        {"authors", Texts{or_unknown(text("author"))}},
        {"licenseUrl", "https://vrm.dev/licenses/1.0/"},
        {"avatarPermission", user == "Everyone"                   ? "everyone"
                             : user == "ExplicitlyLicensedPerson" ? "onlySeparatelyLicensedPerson"
                                                                  : "onlyAuthor"},
        {"allowExcessivelyViolentUsage", text("violentUssageName") == "Allow"},
        {"allowExcessivelySexualUsage", text("sexualUssageName") == "Allow"},
        {"commercialUsage", text("commercialUssageName") == "Allow" ? "personalProfit" : "personalNonProfit"},
        {"creditNotation", licence == "CC0" ? "unnecessary" : "required"},
        {"allowRedistribution", is_open},
        {"modification", is_open && !licence.ends_with("_ND") ? "allowModificationRedistribution" : "prohibited"}};
    const std::string terms = licence_url(meta);
    const std::string permissions = text("otherPermissionUrl");
    Texts references{text("reference"), terms.empty() || terms == permissions ? "" : permissions};
    std::erase(references, "");
    if (!references.empty()) {
        members.push_back({"references", references});
    }
    for (const auto& [name, given] : {std::pair{"version", text("version")},
                                      {"contactInformation", text("contactInformation")},
                                      {"otherLicenseUrl", terms.empty() ? permissions : terms}}) {
        if (!given.empty()) {
            members.push_back({name, given});
        }
    }
    std::ranges::sort(members, {}, &JsonMember::key);
    return JsonValue(members).text;
}

Value meta_as_value(const std::string& meta) try {
    const JsonTape tape = parse_json_tape(meta, max_meta_depth);
    Value::Object members;
    for (const Field& field : Field(tape).members()) {
        if (field.is_text() || field.is_flag()) {
            members[field.name()] = field.is_text() ? Value(field.text()) : Value(field.flag_or(false));
        } else if (const Texts texts = texts_in(field); !texts.empty()) {
            members[field.name()] = Value(Value::Array(texts.begin(), texts.end()));
        }
    }
    return Value(std::move(members));
} catch (const Failure&) {
    throw Failure("the VRM's meta is no JSON object");
}

std::string meta_credit(const std::string& meta) try {
    const JsonTape tape = parse_json_tape(meta, max_meta_depth);
    const std::string name = text_in(Field(tape)["name"]);
    const Texts authors = texts_in(Field(tape)["authors"]);
    return fmt::format("{}{}{}", name.empty() ? "(no name)" : name, authors.empty() ? "" : ", by ",
                       fmt::join(authors, ", "));
} catch (const Failure&) {
    return "(no name)";
}

} // namespace marionette::formats
