// What interview sites put in scope before a C++ function, and the means to call it.
// It comes before the solution, out of reach of its macros.
#include <bits/stdc++.h>
#include <unistd.h>

using namespace std;

namespace regrade_harness {

inline std::string read_input() {
    std::string text;
    char block[1 << 16];
    for (long size; (size = ::read(0, block, sizeof block)) > 0;) text.append(block, size);
    return text;
}

inline int divert_output() {
    const int real = dup(1);
    dup2(2, 1);
    return real;
}

static const std::string input = read_input();
// Whatever the function prints is a remark, not its answer.
static const int real_output = divert_output();
static std::string output;

template <class T, class = void>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<T, std::void_t<decltype(std::declval<T&>().begin())>> =
    !std::is_convertible_v<T, std::string_view>;

template <class T, class = void>
constexpr bool is_tuple = false;
template <class T>
constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

struct Reader {
    const char* at;

    std::string_view token() {
        while (*at == ' ' || *at == '\n') at++;
        const char* start = at;
        while (*at && *at != ' ' && *at != '\n') at++;
        return std::string_view(start, at - start);
    }

    std::string text() {
        const std::string_view word = token();
        std::string text(word.substr(!word.empty() && word[0] == '"'));
        for (char& c : text) c = c == 1 ? ' ' : c;
        return text;
    }

    template <class T>
    T number() {
        const std::string_view digits = token();
        const bool is_negative = digits[0] == '-';
        T value = 0;
        for (char c : digits.substr(is_negative)) value = value * 10 + (is_negative ? '0' - c : c - '0');
        return value;
    }

    void skip(int depth) {
        if (depth == 0) token();
        for (long left = depth ? number<long>() : 0; left > 0; left--) skip(depth - 1);
    }

    // At depth 0, a list gets the characters of a string.
    template <class T>
    void fill(T& value, int depth) {
        if constexpr (std::is_same_v<T, bool>) {
            const std::string word = text();
            value = word == "1" || word == "true" || word == "True";
        } else if constexpr (std::is_same_v<T, char>) {
            value = text()[0];
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = text();
        } else if constexpr (is_tuple<T>) {
            token();
            std::apply([&](auto&... parts) { (fill(parts, depth - 1), ...); }, value);
        } else if constexpr (std::is_pointer_v<T>) {
            using Item = std::remove_const_t<std::remove_pointer_t<T>>;
            const std::string word = depth ? "" : text();
            const size_t count = depth ? number<size_t>() : word.size() + 1;
            Item* const first = new Item[count];
            for (size_t i = 0; i < count; i++) first[i] = item<Item>(depth, depth ? 0 : word.c_str()[i]);
            value = first;
        } else if constexpr (is_list<T>) {
            const std::string word = depth ? "" : text();
            value = T(depth ? number<size_t>() : word.size(), typename T::value_type());
            const char* next = word.c_str();
            for (auto&& place : value) place = item<typename T::value_type>(depth, depth ? 0 : *next++);
        } else {
            value = number<T>();
        }
    }

    template <class T>
    T item(int depth, char character) {
        T value{};
        if (depth)
            fill(value, depth - 1);
        else if constexpr (std::is_same_v<T, char> || std::is_same_v<T, std::string>)
            value = character;
        return value;
    }
};

template <class T>
void show(const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::vector<bool>::reference>) {
        output += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char> || std::is_convertible_v<T, std::string_view>) {
        output += value;
    } else if constexpr (std::is_floating_point_v<T>) {
        // The fewest digits that give the same number back.
        char text[5000];
        std::snprintf(text, sizeof text, "%.0Lf", (long double)value + 0);
        for (int digits = 1; digits <= 21 && (T)std::strtold(text, nullptr) != value; digits++)
            std::snprintf(text, sizeof text, "%.*Lg", digits, (long double)value);
        output += text;
    } else if constexpr (std::is_integral_v<T>) {
        char text[48], *first = text + sizeof text;
        T rest = value;
        do *--first = '0' + (value < 0 ? -(rest % 10) : rest % 10);
        while (rest /= 10);
        if (value < 0) *--first = '-';
        output.append(first, text + sizeof text - first);
    } else if constexpr (is_list<T>) {
        using Item = typename T::value_type;
        const char gap = is_list<Item> || is_tuple<Item> ? '\n' : ' ';
        bool is_first = true;
        for (const Item& item : value) {
            if (!std::exchange(is_first, false)) output += gap;
            show(item);
        }
    } else if constexpr (is_tuple<T>) {
        std::apply([](const auto&... parts) { ((show(parts), output += ' '), ...); }, value);
    } else {
        std::ostringstream text;
        text << value;
        output += text.str();
    }
}

// Shows the first list that was passed, which is a void function's answer.
static void (*show_changed)(const void*);
static const void* changed;
static const char* changed_at;

// One argument. It becomes whatever type the parameter has.
struct Given {
    const char* at;
    int depth;

    template <class T>
    std::decay_t<T>& as() const {
        using Plain = std::decay_t<T>;
        auto* const value = new Plain();
        Reader{at}.fill(*value, depth);
        if constexpr (is_list<Plain> || std::is_same_v<Plain, std::string>)
            remember(value, [](const void* list) { show(*(const Plain*)list); });
        return *value;
    }

    template <class T>
    operator T&() const {
        return as<T>();
    }

    void remember(const void* value, void (*shower)(const void*)) const {
        if (!changed || at < changed_at) changed = value, changed_at = at, show_changed = shower;
    }

    Given length() const {
        if (depth) return {at, 0};
        return {(new std::string(std::to_string(Reader{at}.text().size())))->c_str(), 0};
    }
};

inline Given next_item(int depth) {
    static Reader reader{input.c_str()};
    const Given given{reader.at, depth};
    reader.skip(depth);
    return given;
}

template <class Call>
int answer(Call call) {
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
        if (changed) show_changed(changed);
    } else {
        show(call());
    }
    output += '\n';
    FILE* const file = fdopen(real_output, "w");
    std::fwrite(output.data(), 1, output.size(), file);
    return std::fclose(file);
}

}  // namespace regrade_harness

// The file may have a main of its own, for trying the function by hand.
#define main regrade_unused_main
