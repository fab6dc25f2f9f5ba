#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Row = std::vector<long long>;

@@solve@@
int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    Row heights(n);
    for (long long& height : heights)
        if (std::scanf("%lld", &height) != 1) return 1;
    std::printf("%lld\n", solve(heights));
}
