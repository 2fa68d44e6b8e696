// The memory that one `load_model` may take. Compression, instancing and implied zeros let a small file ask for any
// amount, so readers charge for such data before they make it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <set>
#include <string>
#include <string_view>

namespace marionette::formats {

/// Sizes are in bytes.
struct LoadBudget {
    static constexpr std::uint64_t for_any_file = std::uint64_t{384} << 20;
    /// For each byte that is read. Our own PNG writer never shrinks an image this much, so we read all that we write.
    static constexpr std::uint64_t per_source_byte = 256;
    static constexpr std::uint64_t at_most = std::uint64_t{4} << 30;

    /// Images beyond this much are only measured.
    std::uint64_t images_to_decode = std::numeric_limits<std::uint64_t>::max();
    bool has_skipped_images = false;
    std::set<std::filesystem::path> sources;
    std::uint64_t source_size = 0;
    double charged = 0;  ///< A double, as a file's counts may multiply to more than an integer holds.
    std::string refusal; ///< Why the budget was exceeded; empty if it was not.

    [[nodiscard]] std::uint64_t limit() const;

    /// Names the limit, for a message.
    [[nodiscard]] std::string description() const;

    /// The budget of the load that this thread is in, or null.
    [[nodiscard]] static LoadBudget* current();

    /// Makes a budget the current one while it lives.
    class Scope {
    public:
        explicit Scope(LoadBudget& budget);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
    };
};

// Outside a load, these allow anything.

/// Records a file that is read, which raises the limit.
void note_source(const std::filesystem::path& path);

/// Past the limit, throws a Failure that names `what`, such as "its meshes".
void charge_budget(double bytes, std::string_view what);

/// The same, for an image. False if it is to be left undecoded for now.
[[nodiscard]] bool charge_for_image(std::uint64_t bytes, std::string_view what);

} // namespace marionette::formats
