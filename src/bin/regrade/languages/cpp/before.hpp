// What interview sites put in scope before a C++ function, and the means to call it.
// It comes before the solution, out of reach of its macros. call/wire.rs describes the formats.
#include <bits/stdc++.h>
#include <unistd.h>

using namespace std;

#if @@supplies_list@@
struct ListNode {
    int val;
    ListNode* next;
    ListNode() : val(0), next(nullptr) {}
    ListNode(int x, ListNode* next = nullptr) : val(x), next(next) {}
};
#endif

#if @@supplies_tree@@
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode() : val(0), left(nullptr), right(nullptr) {}
    TreeNode(int x, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(x), left(left), right(right) {}
};
#endif

namespace regrade_harness {

// A right tree may use a subtree twice, so only its size shows that it goes in a circle.
constexpr size_t MOST_NODES = 1 << 21;

inline std::string read_input() {
    std::string text;
    char block[1 << 16];
    for (long size; (size = ::read(0, block, sizeof block)) > 0;) text.append(block, size);
    return text;
}

inline FILE* divert_output() {
    const int real = dup(1);
    dup2(2, 1);
    return fdopen(real, "w");
}

static const std::string input = read_input();
// Whatever the function prints is a remark, not its answer.
static FILE* const real_output = divert_output();
static std::string output;

// Inlining this, and the others so marked, would slow every build more than it speeds the runs.
[[gnu::noinline]] inline void put(std::string_view text) { output += text; }

template <class T, class = void>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<T, std::void_t<decltype(std::declval<T&>().begin())>> =
    !std::is_convertible_v<T, std::string_view>;

template <class T, class = void>
constexpr bool is_tuple = false;
template <class T>
constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

// Nodes are told by their fields, since the file may define them itself.
template <class T, class = void>
constexpr bool is_tree = false;
template <class T>
constexpr bool is_tree<T*, std::void_t<decltype(T::left), decltype(T::right)>> = true;

template <class T, class = void>
constexpr bool is_linked = false;
template <class T>
constexpr bool is_linked<T*, std::void_t<decltype(T::next)>> = !is_tree<T*>;

// What one call has made. The next call frees it, so that many calls need no more memory than one.
struct Owned {
    void* value;
    void (*free)(void*);
    Owned* earlier;
};
static Owned* owned;

template <class T>
T* own(T* value) {
    owned = new Owned{value, [](void* one) { delete (T*)one; }, owned};
    return value;
}

struct Reader {
    const char* at;

    [[gnu::noinline]] std::string_view token() {
        while (*at == ' ' || *at == '\n') at++;
        const char* start = at;
        while (*at && *at != ' ' && *at != '\n') at++;
        return std::string_view(start, at - start);
    }

    [[gnu::noinline]] std::string text() {
        const std::string_view word = token();
        std::string text(word.substr(!word.empty() && word[0] == '"'));
        for (char& c : text) c = c >= 1 && c <= 4 ? " \n\t\r"[c - 1] : c;
        return text;
    }

    template <class T>
    [[gnu::noinline]] T number() {
        const std::string_view digits = token();
        T value = 0;
        if constexpr (std::is_same_v<T, double>) {
            value = std::strtod(digits.data(), nullptr);
        } else if constexpr (std::is_floating_point_v<T>) {
            value = std::strtold(digits.data(), nullptr);
        } else {
            const bool is_negative = !digits.empty() && digits[0] == '-';
            for (char c : digits.substr(is_negative)) {
                const int digit = is_negative ? '0' - c : c - '0';
                if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, digit, &value))
                    refuse(digits);
            }
        }
        return value;
    }

    [[noreturn]] static void refuse(std::string_view token) {
        const char* const why = "regrade cannot make the call: the input holds `%.*s`, which does not fit its parameter's type\n";
        std::fprintf(stderr, why, (int)token.size(), token.data());
        _exit(1);
    }

    [[gnu::noinline]] void skip(int depth) {
        if (depth == 0) token();
        for (long left = depth ? number<long>() : 0; left > 0; left--) skip(depth - 1);
    }

    template <class Node>
    Node* node() {
        if (Reader{at}.token() == "null") return token(), nullptr;
        const auto value = number<decltype(Node::val)>();
        Node* made;
        if constexpr (std::is_constructible_v<Node, decltype(value)>)
            made = new Node(value);
        else
            made = new Node(), made->val = value;
        if constexpr (is_tree<Node*>)
            made->left = made->right = nullptr;
        else
            made->next = nullptr;
        return made;
    }

    // Each node takes the earliest link that is still open.
    template <class Node>
    void fill_nodes(Node*& first) {
        const size_t count = number<size_t>();
        Node*** const links = new Node**[2 * count + 1];
        size_t known = 0;
        first = nullptr, links[known++] = &first;
        for (size_t filled = 0; filled < count; filled++) {
            Node* const made = node<Node>();
            if (!made || filled >= known) continue;
            *links[filled] = made;
            if constexpr (is_tree<Node*>)
                links[known++] = &made->left, links[known++] = &made->right;
            else
                links[known++] = &made->next;
        }
        delete[] links;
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
        } else if constexpr (is_tree<T> || is_linked<T>) {
            fill_nodes(value);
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

static Reader wire{input.c_str()};

[[gnu::noinline]] inline void show_text(std::string_view text) {
    put("\"");
    for (const char c : text) {
        char escape[8];
        if ((unsigned char)c >= ' ' && c != '"' && c != '\\')
            output += c;
        else
            output.append(escape, std::snprintf(escape, sizeof escape, "\\u%04x", c));
    }
    put("\"");
}

// Each item of a list is followed by a comma, and the last one's gives way to the bracket.
[[gnu::noinline]] inline void end_list() {
    if (output.back() == ',') output.pop_back();
    put("]");
}

template <class T>
void show(const T& value);

template <class Node>
void show_linked(const Node* first) {
    const Node* slow = first;
    for (const Node* fast = first; fast && fast->next;)
        if ((fast = fast->next->next) == (slow = slow->next)) return put("<a list with a cycle>");
    put("[");
    for (; first; first = first->next) show(first->val), put(",");
    end_list();
}

template <class Node>
void show_tree(const Node* root) {
    std::vector<const Node*> nodes(1, root);
    size_t end = 0;
    for (size_t at = 0; at < nodes.size(); at++) {
        if (nodes.size() > 2 * MOST_NODES) return put("<a tree with a cycle>");
        if (const Node* const node = nodes[at]) nodes.push_back(node->left), nodes.push_back(node->right), end = at + 1;
    }
    put("[");
    for (size_t at = 0; at < end; at++) nodes[at] ? show(nodes[at]->val) : put("null"), put(",");
    end_list();
}

// With the fewest digits that give the same number back.
template <class T>
void show_real(T value) {
    if (value != value) return put("NaN");
    if (value - value != 0) return put(value < 0 ? "-Infinity" : "Infinity");
    char text[5000];
    const bool is_whole = std::floor(value) == value;
    if (is_whole) std::snprintf(text, sizeof text, "%.1Lf", (long double)value + 0);
    for (int digits = std::numeric_limits<T>::digits10; !is_whole; digits++) {
        std::snprintf(text, sizeof text, "%.*Lg", digits, (long double)value);
        if (digits == std::numeric_limits<T>::max_digits10 || Reader{text}.number<T>() == value) break;
    }
    put(text);
}

template <class T>
[[gnu::noinline]] void show(const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::vector<bool>::reference>) {
        put(value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
        show_text(std::string_view(&value, 1));
    } else if constexpr (is_tree<T>) {
        show_tree(value);
    } else if constexpr (is_linked<T>) {
        show_linked(value);
    } else if constexpr (std::is_convertible_v<T, const char*>) {
        value ? show_text(value) : put("null");
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        show_text(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        show_real(value);
    } else if constexpr (std::is_integral_v<T>) {
        char text[48], *first = text + sizeof text;
        T rest = value;
        do *--first = '0' + (value < 0 ? -(rest % 10) : rest % 10);
        while (rest /= 10);
        if (value < 0) *--first = '-';
        put(std::string_view(first, text + sizeof text - first));
    } else if constexpr (is_list<T>) {
        put("[");
        for (const typename T::value_type& item : value) show(item), put(",");
        end_list();
    } else if constexpr (is_tuple<T>) {
        put("[");
        std::apply([](const auto&... parts) { ((show(parts), put(",")), ...); }, value);
        end_list();
    } else {
        static_assert(!std::is_pointer_v<T>, "a pointer does not say how many items it has");
        std::ostringstream stream;
        stream << value;
        const std::string text = stream.str();
        const bool is_number = !text.empty() && text.find_first_not_of("0123456789", text[0] == '-') == text.npos;
        is_number ? put(text) : show_text(text);
    }
}

// An argument as the function left it. Only the wire knows how many items a bare pointer has.
template <class T>
void show_given(const T& value, Reader& given, int depth) {
    if constexpr (std::is_pointer_v<T> && !is_tree<T> && !is_linked<T>) {
        if (depth == 0) {
            if constexpr (std::is_convertible_v<T, const char*>) show_text(std::string_view(value, given.text().size()));
            return;
        }
        put("[");
        for (size_t at = 0, count = given.number<size_t>(); at < count; at++)
            show_given(value[at], given, depth - 1), put(",");
        end_list();
    } else {
        given.skip(depth);
        show(value);
    }
}

// One item of the input. It becomes whatever type the parameter has.
struct Given {
    const char* at;
    // On the wire, where a linked list or a tree is a list.
    int depth;
    // False for nodes that the function may have freed.
    bool may_be_read = true;
    mutable const void* value = nullptr;
    mutable void (*show_value)(const Given&) = nullptr;

    template <class T>
    std::decay_t<T>& as() const {
        using Plain = std::decay_t<T>;
        Plain* const made = own(new Plain());
        Reader{at}.fill(*made, depth);
        value = made;
        show_value = [](const Given& self) {
            Reader given{self.at};
            show_given(*(const Plain*)self.value, given, self.depth);
        };
        return *made;
    }

    // It is never an object of the solution's class, so a constructor's call is not ambiguous.
    template <class T, class = std::enable_if_t<!std::is_class_v<T> || is_list<T> || is_tuple<T> ||
                                                std::is_convertible_v<T, std::string_view>>>
    operator T&() const {
        return as<T>();
    }

    Given length() const {
        if (depth) return {at, 0};
        return {own(new std::string(std::to_string(Reader{at}.text().size())))->c_str(), 0};
    }
};

[[gnu::noinline]] inline Given next_item(int depth, bool may_be_read) {
    const Given given{wire.at, depth, may_be_read};
    wire.skip(depth);
    return given;
}

inline long next_count() { return wire.number<long>(); }

static const long call_count = next_count();
static const bool reports_arguments = next_count();

// Makes a call, and adds its result to the open list.
template <class Call>
void answer(Call call) {
    if constexpr (std::is_void_v<decltype(call())>)
        call(), put("null");
    else
        show(call());
    put(",");
}

[[gnu::noinline]] inline void report(const Given& given) {
    if (!reports_arguments) return;
    given.value && given.may_be_read ? given.show_value(given) : put("null");
    put(",");
}

// `call_method` reads and makes the call of the method in that place.
template <class Methods>
void answer_each(Methods call_method) {
    put("[null,");
    for (long left = next_count(); left > 0; left--) call_method(next_count());
    end_list();
}

inline int serve(void (*call)()) {
    for (long left = call_count; left > 0; left--) {
        for (; owned; delete std::exchange(owned, owned->earlier)) owned->free(owned->value);
        output.clear(), put("[");
        call();
        end_list();
        put("\n");
        std::fwrite(output.data(), 1, output.size(), real_output);
        if (std::fflush(real_output)) return 1;
    }
    return 0;
}

}  // namespace regrade_harness

// The file may have a main of its own, for trying the function by hand.
#define main regrade_unused_main
