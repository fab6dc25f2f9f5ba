// Wrong: the first column can be the peak.
static long long solve(Row h) {
    Row costs = peak_costs(h);
    return *std::min_element(costs.begin() + (h.size() > 1), costs.end());
}
