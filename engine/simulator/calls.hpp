#pragma once

// What every OpenXR command shares: the lock, the handles, and the checks of arguments.

#include <marionette/geometry.hpp>

#define XR_NO_PROTOTYPES
#include <openxr/openxr.h>

#include <algorithm>
#include <bit>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace marionette::simulator {

/// Thrown to end a command with an error. Commands check before they change anything.
struct CallError {
    XrResult result;
    std::string lack; ///< What the program wanted and cannot have, for its developer to read. Empty for a mistake.
};

inline void require(bool condition, XrResult otherwise = XR_ERROR_VALIDATION_FAILURE) {
    if (!condition) {
        throw CallError{otherwise};
    }
}

/// For a call that is in order, but asks for more than the simulator has. `what` follows "the program wants".
[[noreturn]] inline void refuse(XrResult result, std::string what) {
    throw CallError{result, std::move(what)};
}

/// Every command holds this. Only xrWaitFrame releases it, while it waits on `frame_loop_changed`.
extern std::mutex runtime_mutex;
extern std::condition_variable_any frame_loop_changed;

/// The result code for the exception being handled, which ended the command at this address. It is logged too.
XrResult handle_failure(PFN_xrVoidFunction command) noexcept;

/// Wraps `Body` for the loader: takes the lock, and turns exceptions into result codes.
template <auto Body, typename... Arguments>
XrResult XRAPI_CALL guarded(Arguments... arguments) noexcept {
    const std::lock_guard lock(runtime_mutex);
    try {
        return Body(arguments...);
    } catch (...) {
        return handle_failure(reinterpret_cast<PFN_xrVoidFunction>(&guarded<Body, Arguments...>));
    }
}

template <typename... Arguments>
XrResult XRAPI_CALL failing(Arguments... /*arguments*/) noexcept {
    return XR_ERROR_RUNTIME_FAILURE;
}

struct Command {
    std::string_view name;
    PFN_xrVoidFunction function;
    std::string_view extension;           ///< Empty for core commands.
    PFN_xrVoidFunction failing = nullptr; ///< What stands in for a command that the runtime is set to lack.
};
using Commands = std::vector<Command>;

[[nodiscard]] Commands joined(std::initializer_list<Commands> groups);

/// `Signature` checks the function against the specification's.
template <typename Signature>
Command make_command(std::string_view name, Signature function, std::string_view extension) {
    return {name, reinterpret_cast<PFN_xrVoidFunction>(function), extension,
            reinterpret_cast<PFN_xrVoidFunction>(static_cast<Signature>(failing))};
}

#define SIMULATOR_EXTENSION_COMMAND(name, body, extension) make_command<PFN_##name>(#name, guarded<body>, extension)
#define SIMULATOR_COMMAND(name) SIMULATOR_EXTENSION_COMMAND(name, name, {})

// Each is defined in the file of the same name.
Commands actions_commands();
Commands automation_commands();
Commands frames_commands();
Commands hand_tracking_commands();
Commands haptics_commands();
Commands headset_commands();
Commands input_commands();
Commands instance_commands();
Commands opengl_setup_commands();
Commands refresh_rate_commands();
Commands session_commands();
Commands spaces_commands();
Commands swapchain_commands();
Commands trackers_commands();
Commands visibility_mask_commands();
Commands vulkan_setup_commands();

[[nodiscard]] const Commands& all_commands();

/// An object behind an OpenXR handle. Handles are never reused, so a stale one is always detected.
class Object {
public:
    Object();
    virtual ~Object();
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    template <typename Handle>
    [[nodiscard]] Handle handle() const {
        return std::bit_cast<Handle>(id_);
    }

    /// Throws if the object's session or instance has been lost.
    virtual void check_usable() const {}

    /// Null when no object has that id.
    [[nodiscard]] static Object* with_id(std::uint64_t id);

private:
    std::uint64_t id_;
};

/// Dereferences a pointer or an optional. If it is empty, the command ends with `otherwise`.
template <typename T>
T& checked(T* pointer, XrResult otherwise = XR_ERROR_VALIDATION_FAILURE) {
    if (pointer == nullptr) {
        throw CallError{otherwise};
    }
    return *pointer;
}

template <typename T>
T checked(const std::optional<T>& value, XrResult otherwise) {
    return checked(value ? &*value : nullptr, otherwise);
}

template <typename T, typename Handle>
T& find_even_if_lost(Handle handle) {
    Object& object = checked(Object::with_id(std::bit_cast<std::uint64_t>(handle)), XR_ERROR_HANDLE_INVALID);
    require(typeid(object) == typeid(T), XR_ERROR_HANDLE_INVALID); // A program may pass a handle of another type.
    return static_cast<T&>(object);
}

template <typename T, typename Handle>
T& find(Handle handle) {
    T& object = find_even_if_lost<T>(handle);
    object.check_usable();
    return object;
}

/// Destroys `child`, which `owners` holds by pointer.
template <typename Owners>
XrResult destroy(Owners& owners, const Object& child) {
    std::erase_if(owners, [address = &child](const auto& owner) { return owner.get() == address; });
    return XR_SUCCESS;
}

template <typename T>
T& checked(T* structure, XrStructureType type) {
    require(checked(structure).type == type);
    return *structure;
}

/// For the structs that exist only to be extended, and so may be null.
template <typename T>
void check_optional(const T* structure, XrStructureType type) {
    require(structure == nullptr || structure->type == type);
}

template <typename T>
std::span<T> checked_array(T* elements, std::uint32_t count) {
    require(count == 0 || elements != nullptr);
    return {elements, count};
}

/// The struct of that type in a `next` chain, or null.
template <typename T, typename Void>
T* find_in_chain(Void* next, XrStructureType type) {
    while (next != nullptr && static_cast<const XrBaseOutStructure*>(next)->type != type) {
        next = static_cast<const XrBaseOutStructure*>(next)->next;
    }
    return static_cast<T*>(next);
}

/// The two-call idiom: writes the count, and returns the elements to fill, which are none on the first call.
template <typename T>
std::span<T> output_array(std::size_t size, std::uint32_t capacity, std::uint32_t* count, T* elements) {
    checked(count) = static_cast<std::uint32_t>(size);
    if (capacity == 0) {
        return {};
    }
    require(capacity >= size, XR_ERROR_SIZE_INSUFFICIENT);
    return {&checked(elements), size};
}

template <typename T>
XrResult write_array(const std::vector<T>& values, std::uint32_t capacity, std::uint32_t* count, T* elements) {
    const std::span output = output_array(values.size(), capacity, count, elements);
    std::copy_n(values.begin(), output.size(), output.begin());
    return XR_SUCCESS;
}

XrResult write_string(std::string_view text, std::uint32_t capacity, std::uint32_t* count, char* buffer);

/// Truncates the text if the field is too small.
void fill_field(std::span<char> field, std::string_view text);
[[nodiscard]] std::string_view checked_field(std::span<const char> field,
                                             XrResult otherwise = XR_ERROR_VALIDATION_FAILURE);

void check_time(XrTime time);
Rigid checked_pose(const XrPosef& pose);
[[nodiscard]] XrPosef to_xr(const Rigid& pose);
[[nodiscard]] XrVector3f to_xr(const Vec3& vector);

/// The shortest rotation from `from` to `to`, as a rotation vector in the frame that both are given in.
[[nodiscard]] Vec3 rotation_between(const Quat& from, const Quat& to);

} // namespace marionette::simulator
