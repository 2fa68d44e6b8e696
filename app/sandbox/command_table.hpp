#pragma once

#include "engine/input/command.hpp"
#include "engine/input/window_event.hpp"

#include <functional>
#include <optional>
#include <span>

namespace marionette::sandbox {

// Each of these throws a Failure that says what the value should have been.
[[nodiscard]] bool as_flag(const CommandValue& value);
[[nodiscard]] double as_number(const CommandValue& value, double least, double most);
[[nodiscard]] int as_integer(const CommandValue& value, int least, int most);
[[nodiscard]] const std::vector<double>& as_numbers(const CommandValue& value, std::size_t count);
[[nodiscard]] const std::string& as_text(const CommandValue& value);

/// The commands that a scene or the shell takes, and the keys that give them. The panel, the keys and takes all change
/// the sandbox through a table, so that whatever is added to one is recorded and replayed with no further work.
class CommandTable {
public:
    using Setter = std::function<void(const CommandValue&)>;
    using Getter = std::function<CommandValue()>;
    using Options = std::span<const std::string_view>;

    struct Entry {
        std::string_view name;
        Setter set;
        Getter get;                  ///< Empty for an action, which has no current value.
        Options options;             ///< Of a choice.
        std::function<int()> chosen; ///< The index of its current option, which is out of range if there is none.
    };

    /// A name or a key that is added again is replaced. Names, options and referenced variables must outlive the table.
    void add(std::string_view name, Setter set, Getter get = {});
    void add_action(std::string_view name, std::function<void()> act);
    /// `key` toggles it, and `then` is called after it is set.
    void add_flag(std::string_view name, bool& flag, std::optional<Key> key = {}, std::function<void()> then = {});
    void add_choice(std::string_view name, Options options, std::function<void(int)> set, std::function<int()> get);
    /// A choice whose options are in the order of an enumeration.
    template <typename Enum>
    void add_enum(std::string_view name, Options options, Enum& chosen, std::function<void()> then = {}) {
        const auto set = [&chosen, then = std::move(then)](int index) {
            chosen = static_cast<Enum>(index);
            if (then) {
                then();
            }
        };
        add_choice(name, options, set, [&chosen] { return static_cast<int>(chosen); });
    }

    /// With its keys.
    void remove(std::string_view name);

    void bind(Key key, std::string_view name, CommandValue value = {});
    /// For a key whose value depends on the moment, such as "one more". An empty Getter unbinds it.
    void bind(Key key, std::string_view name, Getter value);
    /// Gives the keys 1, 2, 3... the options of a choice that has been added.
    void bind_digits(std::string_view name);

    /// Throws a Failure that names the command, if it is unknown or its value is wrong.
    void apply(const Command& command) const;

    [[nodiscard]] const Entry* find(std::string_view name) const;
    /// No value if there is no such command, or it is an action.
    [[nodiscard]] CommandValue value_of(std::string_view name) const;
    /// The command that turns a flag over.
    [[nodiscard]] Command toggle(std::string_view name) const;
    [[nodiscard]] std::optional<Command> command_for(Key key) const;

    /// Searched for the names and keys that this table lacks.
    const CommandTable* parent = nullptr;

private:
    struct Binding {
        Key key;
        std::string_view name;
        Getter value;
    };

    void put(Entry entry);

    std::vector<Entry> entries_;
    std::vector<Binding> bindings_;
};

} // namespace marionette::sandbox
