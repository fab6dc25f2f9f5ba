// Crashes: its shortcut for a flat row assumes a second column.
static long long solve(Row h) {
    if (h.at(1) == h[0] && std::equal(h.begin() + 1, h.end(), h.begin())) return 0;
    Row costs = peak_costs(h);
    return *std::min_element(costs.begin(), costs.end());
}
