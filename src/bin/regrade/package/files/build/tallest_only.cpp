// Wrong: separate hills need separate ranges.
static long long solve(Row h) {
    return *std::max_element(h.begin(), h.end());
}
