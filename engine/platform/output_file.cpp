#include "engine/platform/output_file.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <random>

namespace marionette::platform {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), file_(stdout, std::fflush) {
    if (path_ == "-") {
        return;
    }
    std::error_code unknown;
    const fs::file_status status = fs::status(path_, unknown);
    const bool direct = fs::exists(status) && !fs::is_regular_file(status);
    if (!direct) {
        destination_ = fs::exists(status) ? fs::canonical(path_) : path_;
        temporary_ = destination_.parent_path() / fmt::format(".marionette-{:08x}.part", std::random_device()());
    }
    file_ = {direct ? std::fopen(path_.string().c_str(), "wb") : std::fopen(temporary_.string().c_str(), "wbx"),
             std::fclose};
    if (!file_) {
        fail(errno == ENOENT ? "its folder does not exist" : std::strerror(errno));
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code already_gone;
    fs::remove(temporary_, already_gone);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0) {
        fail(std::strerror(errno));
    }
}

void OutputFile::publish() {
    if (temporary_.empty()) {
        return;
    }
    std::error_code error;
    fs::rename(temporary_, destination_, error);
    if (error) {
        fail(error.message());
    }
    temporary_.clear();
}

void OutputFile::fail(std::string_view cause) const {
    throw Failure(fmt::format("{}: cannot be written: {}", path_ == "-" ? "standard output" : path_.string(), cause));
}

} // namespace marionette::platform
