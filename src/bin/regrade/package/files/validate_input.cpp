// Accepts (exit 42) only: n, a newline, n integers with single spaces between, and a newline.
@@strict@@
constexpr long long MOST_N = @@max_n@@, LOW = @@low@@, HIGH = @@high@@;

int main() {
    const long long n = read_integer(1, MOST_N, '\n');
    for (long long i = 1; i <= n; i++) read_integer(LOW, HIGH, i < n ? ' ' : '\n');
    if (std::getchar() != EOF) reject("expected the end of the input");
    return 42;
}
