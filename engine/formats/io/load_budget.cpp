#include "engine/formats/io/load_budget.hpp"

#include "engine/platform/paths.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace marionette::formats {
namespace {

thread_local LoadBudget* budget_in_use = nullptr;

} // namespace

std::uint64_t LoadBudget::limit() const {
    return std::min(at_most, for_any_file + per_source_byte * std::min(source_size, at_most));
}

std::string LoadBudget::description() const {
    return fmt::format(
        "the memory budget, a limit of {} MiB ({} MiB plus {} times the size of its files, up to {} GiB)",
        limit() >> 20, for_any_file >> 20, per_source_byte, at_most >> 30);
}

LoadBudget* LoadBudget::current() {
    return budget_in_use;
}

LoadBudget::Scope::Scope(LoadBudget& budget) {
    budget_in_use = &budget;
}

LoadBudget::Scope::~Scope() {
    budget_in_use = nullptr;
}

void note_source(const std::filesystem::path& path) {
    if (budget_in_use == nullptr) {
        return;
    }
    const std::filesystem::path file = platform::resolved_path(path);
    if (const std::optional<std::uintmax_t> size = platform::size_of(file);
        size && budget_in_use->sources.insert(file).second) {
        budget_in_use->source_size += *size;
    }
}

void charge_budget(double bytes, std::string_view what) {
    if (budget_in_use == nullptr) {
        return;
    }
    LoadBudget& budget = *budget_in_use;
    budget.charged += bytes;
    if (budget.refusal.empty() && budget.charged > static_cast<double>(budget.limit())) {
        budget.refusal = fmt::format("with {}, it needs {:.0f} MiB, which is over {}", what, budget.charged / (1 << 20),
                                     budget.description());
    }
    if (!budget.refusal.empty()) {
        throw Failure(budget.refusal);
    }
}

bool charge_for_image(std::uint64_t bytes, std::string_view what) {
    charge_budget(static_cast<double>(bytes), what);
    if (budget_in_use == nullptr) {
        return true;
    }
    LoadBudget& budget = *budget_in_use;
    budget.has_skipped_images = budget.has_skipped_images || bytes > budget.images_to_decode;
    budget.images_to_decode -= budget.has_skipped_images ? budget.images_to_decode : bytes;
    return !budget.has_skipped_images;
}

} // namespace marionette::formats
