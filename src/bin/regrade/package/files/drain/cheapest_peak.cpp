// A row holds no water when it rises to a peak and then falls, so try every peak.
static long long solve(Row h) {
    Row costs = peak_costs(h);
    return *std::min_element(costs.begin(), costs.end());
}
