// Reads contest text, calls the function in whichever way it accepts, and prints the result.
#undef main
#undef int

namespace regrade_harness {

struct AsMember {
    template <class Class = Solution, class... Args>
    auto operator()(Args&&... args) const -> decltype(Class().@@name@@(args...)) {
        return Class().@@name@@(args...);
    }
};
constexpr auto as_free = [](auto&&... args) -> decltype(@@name@@(args...)) { return @@name@@(args...); };

template <class Height, class Function>
bool call_with(Function function, const std::vector<long long>& input) {
    std::vector<Height> row(input.begin(), input.end());
    Height* first = row.data();
    int n = row.size();
    auto call = [&](auto&... args) {
        if constexpr (std::is_invocable_v<Function, decltype(args)...>) {
            // Whatever the function prints is a remark, not its answer.
            const int real_output = dup(1);
            dup2(2, 1);
            const auto answer = function(args...);
            std::cout.flush();
            std::fflush(stdout);
            dup2(real_output, 1);
            std::cout.precision(30);
            std::cout << answer << std::endl;
            return true;
        }
        return false;
    };
    return call(row) || call(n, row) || call(row, n) || call(first, n) || call(n, first);
}

template <class Function, class... Heights>
constexpr bool takes = (... || (std::is_invocable_v<Function, std::vector<Heights>&> ||
                                std::is_invocable_v<Function, int, std::vector<Heights>&> ||
                                std::is_invocable_v<Function, std::vector<Heights>&, int> ||
                                std::is_invocable_v<Function, Heights*, int> ||
                                std::is_invocable_v<Function, int, Heights*>));

template <class Function>
constexpr bool takes_row = takes<Function, long long, long, int>;

template <class Function>
bool call(Function function, const std::vector<long long>& row) {
    return call_with<long long>(function, row) || call_with<long>(function, row) || call_with<int>(function, row);
}

static_assert(takes_row<AsMember> || takes_row<decltype(as_free)>,
              "found no function @@name@@, free or public in class Solution, that takes a vector of integers");

}  // namespace regrade_harness

int main() {
    long long n = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    std::vector<long long> row(n);
    for (long long& height : row)
        if (std::scanf("%lld", &height) != 1) return 1;
    using namespace regrade_harness;
    return regrade_harness::call(AsMember(), row) || regrade_harness::call(as_free, row) ? 0 : 1;
}
