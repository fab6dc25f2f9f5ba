// Wrong: costs do not fit in 32 bits.
static long long solve(Row h) {
    Row costs = peak_costs(h);
    std::vector<int> narrow(costs.begin(), costs.end());
    return *std::min_element(narrow.begin(), narrow.end());
}
